module hypersomnia/game/bench

go 1.26.0

require hypersomnia v0.0.0

require (
	github.com/adrg/xdg v0.5.3 // indirect
	github.com/klauspost/cpuid/v2 v2.2.10 // indirect
	github.com/pelletier/go-toml/v2 v2.4.3 // indirect
	github.com/zeebo/xxh3 v1.1.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace hypersomnia => ../..
