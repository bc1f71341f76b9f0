package msggen_test

import (
	"fmt"
	"regexp"

	"hypersomnia/netproto/msggen"
)

func ExampleGenerate() {
	code, err := msggen.Generate("protocol", msggen.Source{Path: "Ping.msg", Text: []byte("1\nint:Timestamp\nbyte:Hops:0..15\n")})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s\n", regexp.MustCompile(`type Ping struct {[^}]*}`).Find(code))
	// Output:
	// type Ping struct {
	// 	Timestamp int32
	// 	Hops      uint8 // 0..15
	// }
}

func ExampleGenerate_badDefinition() {
	_, err := msggen.Generate("protocol", msggen.Source{Path: "Ping.msg", Text: []byte("1\nbyte:Hops:0..300\n")})
	fmt.Println(err)
	// Output: Ping.msg:2: the range 0..300 does not fit the type, which holds 0..255
}
