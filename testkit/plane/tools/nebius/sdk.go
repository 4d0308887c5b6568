// Package gosdk stands in for the Nebius SDK, which provider-kubernetes imports for one
// cloud's login. The tests never log in to a cloud, so they build without it.
package gosdk

import (
	"context"
	"errors"

	"github.com/nebius/gosdk/auth"
)

var errAbsent = errors.New("the Nebius login is not built in")

type SDK struct{}

func New(context.Context, ...any) (*SDK, error) { return nil, errAbsent }
func WithCredentials(any) any                   { return nil }
func ServiceAccountReader(any) any              { return nil }

func (*SDK) BearerToken(context.Context) (auth.BearerToken, error) {
	return auth.BearerToken{}, errAbsent
}
