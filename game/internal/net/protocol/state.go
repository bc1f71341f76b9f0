package protocol

import (
	"fmt"

	"github.com/klauspost/compress/zstd"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
)

// compressFrom is the size below which a delta, already bit-packed, never gains.
const compressFrom = 4 << 10

// EncodeState returns a state's bytes, compressed if that makes them fewer.
func EncodeState(state *wire.State) (data []byte, compressed bool, err error) {
	if data, err = state.AppendBinary(nil); err != nil || len(data) < compressFrom {
		return data, false, err
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return nil, false, err
	}
	if packed := encoder.EncodeAll(data, nil); len(packed) < len(data) {
		return packed, true, nil
	}
	return data, false, nil
}

// DecodeState is the reverse of EncodeState.
func DecodeState(state *wire.State, data []byte, compressed bool) error {
	if compressed {
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(match.MaxStateBytes))
		if err != nil {
			return err
		}
		defer decoder.Close()
		if data, err = decoder.DecodeAll(data, nil); err != nil {
			return fmt.Errorf("decompressing: %w", err)
		}
	}
	return state.UnmarshalBinary(data)
}
