package value

import "testing"

func TestWhatConditionsAsk(t *testing.T) {
	o := change(t, `{"text": "a.fifo", "number": 1}`, `{"text": "a.fifo", "number": 0, "block": [{"on": false}]}`)
	for name, want := range map[string]bool{
		"text|changed": false, "number|changed": true,
		"number|configured": true, "chosen|configured": false, "block.on|configured": true, "block.key|configured": false,
	} {
		expectEqual(t, name, o.Is(name), want)
	}
	expectEqual(t, "a match", o.Matches("text", `\.fifo$`), true)
	expectEqual(t, "a match in an unset value", o.Matches("chosen", `.`), false)
}

func TestPEMAsPeopleSaveIt(t *testing.T) {
	const clean = "BEGIN\r\nkey\r\nEND\r\n"
	for _, saved := range []string{clean, "BEGIN\nkey\nEND\n", "\ufeff" + clean} {
		expectEqual(t, "sent", PEM.Encode(From(saved)).String(), clean)
		expectEqual(t, "same", SamePEM(saved, clean), true)
	}
	expectEqual(t, "another key", SamePEM("BEGIN\nother\nEND\n", clean), false)
}
