package math

func archMax(x, y float64) float64   { return max(x, y) }
func archMin(x, y float64) float64   { return min(x, y) }
func archExp(x float64) float64      { return exp(x) }
func archHypot(x, y float64) float64 { return hypot(x, y) }
func archLog(x float64) float64      { return log(x) }
