tbreak runtime.mg:8
run
step
tbreak runtime.mg:9
continue
step
skip disable
step
python
while gdb.selected_frame().name() == "runtime.chanClose":
    gdb.execute("step")
end
backtrace
