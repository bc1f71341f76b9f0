// Package discovery is how players and servers find each other: typed addresses,
// the status that a server gives to anyone who asks, the addresses of the local
// network, and the address that a host passes on to friends.
package discovery

//go:generate go run hypersomnia/cmd/msggen --package discovery --out . Advert.msg
