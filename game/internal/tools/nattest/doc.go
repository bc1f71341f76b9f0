// Package nattest joins matches through real NATs, which nftables makes in network
// namespaces. It holds only tests, behind the build tag nat: run "make test-nat".
package nattest
