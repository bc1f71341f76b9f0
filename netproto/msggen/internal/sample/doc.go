// Package sample is generated from definitions that use the whole language, so that tests, fuzzing and benchmarks
// can call the generator's output directly.
package sample

//go:generate go run hypersomnia/cmd/msggen --package sample --out . ../../testdata/basic ../../testdata/full
