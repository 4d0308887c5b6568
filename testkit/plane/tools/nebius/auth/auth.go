// Package auth holds the two names that provider-kubernetes needs from the Nebius SDK's.
package auth

type BearerToken struct{ Token string }

func NewPrivateKeyParser([]byte, string, string) any { return nil }
