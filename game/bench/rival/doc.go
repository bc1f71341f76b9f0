// Package rival holds the protobuf messages that the project's own are measured
// against. Its generated code is committed; changing rival.proto takes protoc,
// protoc-gen-go and protoc-gen-go-vtproto:
//
//	protoc --go_out=paths=source_relative:. \
//		--go-vtproto_out=paths=source_relative,features=marshal+unmarshal+size+pool,pool=hypersomnia/game/bench/rival.Packet:. rival.proto
package rival
