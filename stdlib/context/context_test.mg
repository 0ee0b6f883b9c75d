package context_test

import (
	. "context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"
)

func TestCancellationSpreadsDown(t *testing.T) {
	why := errors.New("why")
	root, cancel := WithCancelCause(Background())
	first, cancelFirst := WithCancel(WithValue(root, "key", 1))
	second, cancelSecond := WithTimeout(root, time.Hour)
	defer cancelSecond()
	detached := WithoutCancel(first)
	if cancelFirst(); root.Err() != nil || second.Err() != nil || first.Err() != Canceled {
		t.Fatal("cancelling a child reached its parent or sibling")
	}
	cancel(why)
	<-second.Done()
	late, cancelLate := WithCancel(second)
	defer cancelLate()
	got := fmt.Sprint(Cause(first), Cause(second), late.Err(), Cause(late), detached.Err(), Cause(detached), detached.Value("key"))
	if want := "context canceled why context canceled why <nil> <nil> 1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := "context.Background.WithCancel.WithValue(key, int).WithCancel"; fmt.Sprint(first) != want {
		t.Errorf("got %q, want %q", first, want)
	}
}

func TestDeadline(t *testing.T) {
	slow := errors.New("slow")
	parent, cancel := WithTimeoutCause(Background(), time.Millisecond, slow)
	defer cancel()
	child, cancel := WithTimeout(parent, time.Hour)
	defer cancel()
	<-child.Done()
	if deadline, _ := child.Deadline(); child.Err() != DeadlineExceeded || Cause(child) != slow || time.Until(deadline) > 0 {
		t.Error(child.Err(), Cause(child), deadline)
	}
}

type foreign struct {
	Context
	done chan struct{}
}

func (f foreign) Done() <-chan struct{} { return f.done }

func (f foreign) Err() error {
	select {
	case <-f.done:
		return DeadlineExceeded
	default:
		return nil
	}
}

func TestForeignParent(t *testing.T) {
	inner, cancel := WithCancel(Background())
	defer cancel()
	parent := foreign{inner, make(chan struct{})}
	child, cancel := WithCancel(parent)
	defer cancel()
	close(parent.done)
	if <-child.Done(); child.Err() != DeadlineExceeded {
		t.Error(child.Err())
	}
}

func TestAfterFuncRunsOrIsStopped(t *testing.T) {
	for range 200 {
		ctx, cancel := WithCancel(Background())
		var outcomes sync.WaitGroup // It panics if a function both runs and is stopped, and hangs if neither.
		for range 5 {
			outcomes.Add(1)
			stop := AfterFunc(ctx, outcomes.Done)
			go func() {
				if stop() {
					outcomes.Done()
				}
			}()
		}
		cancel()
		outcomes.Wait()
	}
}
