package remote

import (
	"context"
	"net/http"
	"strings"
	"unicode"
)

type productsKey struct{}

// WithProducts adds to the user agent of the requests under a context. A module names itself so.
func WithProducts(ctx context.Context, products []string) context.Context {
	return context.WithValue(ctx, productsKey{}, products)
}

// withProducts leaves out control characters, which a header cannot carry.
func withProducts(request *http.Request) *http.Request {
	products, _ := request.Context().Value(productsKey{}).([]string)
	if len(products) == 0 {
		return request
	}
	words := strings.FieldsFunc(request.UserAgent()+" "+strings.Join(products, " "), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", strings.Join(words, " "))
	return request
}
