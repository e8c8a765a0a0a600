package route53

import (
	"slices"
	"testing"
)

func TestFullName(t *testing.T) {
	for name, want := range map[string]string{
		"": "example.com", "WWW": "www.example.com", "www.example.com.": "www.example.com", "*": "*.example.com",
		`\052.a`: "*.a.example.com", "a.*": `a.\052.example.com`, "0/25": `0\05725.example.com`,
	} {
		if got := fullName(name, "Example.com."); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestSplitKey(t *testing.T) {
	for key, want := range map[string][]string{
		"Z1_www.example.com_A":         {"Z1", "www.example.com", "A", ""},
		"Z1__dmarc.example.com._TXT":   {"Z1", "_dmarc.example.com", "TXT", ""},
		"Z1__NS":                       {"Z1", "", "NS", ""},
		"Z1__sip._tcp_SRV_eu_west_A_1": {"Z1", "_sip._tcp", "SRV", "eu_west_A_1"},
		"Z1_www":                       nil,
	} {
		if got := splitKey(key); !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", key, got, want)
		}
	}
}
