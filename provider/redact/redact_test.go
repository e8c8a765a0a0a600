package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
)

func inJSON(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

var gatewayEscapings = []func(string) string{
	inJSON, html.EscapeString, url.PathEscape,
	func(text string) string { return strings.ReplaceAll(inJSON(text), "/", `\/`) },
	func(text string) string { quoted := strconv.QuoteToASCII(text); return quoted[1 : len(quoted)-1] },
	func(text string) (escaped string) {
		for _, unit := range utf16.Encode([]rune(text)) {
			escaped += fmt.Sprintf(`\u%04X`, unit)
		}
		return escaped
	},
}

func TestASecretIsHiddenHoweverItIsEscaped(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(7, 8)), []rune("abnu0041/\\\"'<&;%+ \t\né😀")
	for range 500 {
		secret := "S"
		for range 3 + random.IntN(40) {
			secret += string(alphabet[random.IntN(len(alphabet))])
		}
		secret += "E"
		echo := []string{secret, Squeeze(secret), base64.RawStdEncoding.EncodeToString([]byte(secret))}[random.IntN(3)]
		for range random.IntN(3) {
			echo = gatewayEscapings[random.IntN(len(gatewayEscapings))](echo)
		}
		if got := Secrets("bad value ["+echo+"], \\sorry", []string{secret}); got != "bad value ["+Mask+"], \\sorry" {
			t.Errorf("%q, echoed as %q, shows as %q", secret, echo, got)
		}
	}
}

func TestASecretThatTheGatewayCutIsHidden(t *testing.T) {
	if got := Secrets("bad value correct horse battery st...", []string{"correct horse battery staple"}); got != "bad value "+Mask+"..." {
		t.Errorf("it shows as %q", got)
	}
}
