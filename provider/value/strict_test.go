package value

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnUndeclaredNameIsAnError(t *testing.T) {
	o := change(t, `{"block": [{"on": true}]}`, `{"block": [{"on": true}]}`)
	for use, run := range map[string]func(){
		"Get":        func() { o.Get("txet") },
		"a change":   func() { Added(o, "txet") },
		"in a block": func() { o.Get("block.txet") },
		"Old":        func() { o.Old("txet") },
		"Blocks":     func() { o.Blocks("txet") },
		"Changed":    func() { o.Changed("txet") },
		"Configured": func() { o.Configured("txet") },
		"Known":      func() { o.Known("txet") },
		"Format":     func() { o.Format("a/{txet}") },
		"Revert":     func() { o.Revert("txet") },
	} {
		if err := Try(func() error { run(); return nil }); !strings.Contains(fmt.Sprint(err), `no attribute "txet"`) {
			t.Errorf("%s gave %v", use, err)
		}
	}
}

func TestAValueThatDoesNotConvertIsAnError(t *testing.T) {
	for want, run := range map[string]func(){
		`"4294967424" is not a whole number`: func() { To[int32](From(int64(1)<<32 + 128)) },
		`"1.5" is not a whole number`:        func() { To[int64](From(1.5)) },
		`"soon" is not a number`:             func() { To[float64](From("soon")) },
		`"on" is not true or false`:          func() { Ptr[bool](From("on")) },
		"RFC 3339":                           func() { Time(From("soon")) },
		"not a duration":                     func() { Seconds.Decode(From("60")) },
		"not base64":                         func() { Base64.Decode(From("!")) },
	} {
		if err := Try(func() error { run(); return nil }); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSetReportsWhatItRefusesAndKeepsTheRest(t *testing.T) {
	for name, want := range map[string]string{"number": "not a whole number", "block.on": "true or false", "set": "list", "tags": "map", "txet": "no attribute"} {
		o := change(t, `{}`, `{"number": 3}`)
		expectEqual(t, "at first", Unstored(o), nil)
		read := o.Clone()
		read.SetString(name, "many")
		read.SetString("text", "kept")
		expectEqual(t, "values", read.String("number")+read.String("text"), "3kept")
		if err := Unstored(o); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v, want %s", name, err, want)
		}
	}
}
