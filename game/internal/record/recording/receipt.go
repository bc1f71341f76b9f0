package recording

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash"

	"hypersomnia/game/internal/record/recording/internal/stored"
	"hypersomnia/game/internal/sim/seal"
	"hypersomnia/netproto/secure"
)

const receiptPurpose = "hypersomnia recording receipt 1"

// Receipt is the signature of whoever made the recording, over all that they
// wrote for one segment: also the chat, reports and arrivals, which the server's
// seal and the players' endorsements don't cover. Receipts chain through a file.
type Receipt struct {
	Recorder       secure.PublicKey
	Before, Digest [32]byte
	// Holds says whether the signature is the recorder's, of what is in the file now.
	Holds bool
}

// tally digests the chunks of one segment.
type tally struct{ hash.Hash }

func newTally(before [32]byte, terms *seal.Terms) tally {
	t := tally{sha256.New()}
	digest := terms.Digest()
	t.Write(before[:])
	t.Write(digest[:])
	return t
}

// add leaves out the match's number, which a clip changes.
func (t tally) add(h header, payload []byte) {
	le := binary.LittleEndian
	t.Write(le.AppendUint32(le.AppendUint16(le.AppendUint32([]byte{byte(h.kind)}, h.tick), h.count), uint32(len(payload))))
	t.Write(payload)
}

func (t tally) digest() [32]byte { return [32]byte(t.Sum(nil)) }

// ErrNoReceipt is the error for a segment that the recorder never finished.
var ErrNoReceipt = errors.New("the segment has no receipt")

// Receipt reads the segment's receipt, and checks it.
func (s *Segment) Receipt() (Receipt, error) {
	if s.receipt == nil {
		return Receipt{}, ErrNoReceipt
	}
	f := s.Match.file
	var signed stored.Receipt
	if err := f.decode(s.receipt, &signed); err != nil {
		return Receipt{}, err
	}
	t := newTally(signed.Before, &s.Match.Terms)
	for _, c := range s.chunks {
		payload, err := f.read(c)
		if err != nil {
			return Receipt{}, err
		}
		t.add(c.header, payload)
	}
	r := Receipt{Recorder: signed.Key, Before: signed.Before, Digest: t.digest()}
	r.Holds = r.Recorder.Verify(receiptPurpose, r.Digest[:], signed.Signature)
	return r, nil
}
