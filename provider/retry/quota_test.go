package retry

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAnIdleQuotaHasItsBurstAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMeter(&Quota{Requests: 15, Per: time.Second})
		for range 4 {
			m.SlowDown()
		}
		time.Sleep(time.Minute)
		passed := 0
		for passed < 100 && m.book() <= 0 {
			passed++
		}
		if passed < 12 || passed > 18 {
			t.Errorf("%d requests went at once, want about 15", passed)
		}
	})
}
