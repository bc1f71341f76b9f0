package seal

import (
	"crypto/sha256"
	"encoding/binary"
)

// LabSecret is what a lab makes its keys and its matches' IDs from. It follows from the lab's seed, so it is no secret at all.
func LabSecret(seed uint64, purpose string, n uint64) [32]byte {
	return sha256.Sum256(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64([]byte("lab "+purpose), seed), n))
}
