package server

import (
	"testing"

	"terraform.local/steady/provider/resource"
)

func TestPrivateStateKeepsItsFormAndOthersEntries(t *testing.T) {
	const stored = `{"schema_version":"1","steady":{"imported":true,"written":"2027-01-02T03:04:05Z","deployed":"7",` +
		`"source":{"at":"f.zip","digest":"ab"},"assumed":["key"],"prior":"0a","successor":"next"},"steady_applied":["tags:01"]}`
	private, applied := privateEntry.Read([]byte(stored)), appliedEntry.Read([]byte(stored))

	emptied, err := privateEntry.Write([]byte(stored), resource.Private{})
	if err == nil {
		emptied, err = appliedEntry.Write(emptied, nil)
	}
	if err != nil || string(emptied) != `{"schema_version":"1"}` {
		t.Fatalf("emptied, it is %s: %v", emptied, err)
	}

	restored, err := privateEntry.Write(emptied, private)
	if err == nil {
		restored, err = appliedEntry.Write(restored, applied)
	}
	if err != nil || string(restored) != stored {
		t.Errorf("written again, it is %s: %v", restored, err)
	}
}
