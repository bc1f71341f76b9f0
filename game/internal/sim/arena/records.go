package arena

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"

	"hypersomnia/cosmos/fixed"
)

// An object is stored as a record of fixed length, with its position relative
// to the object before. The records are written a column at a time (every first
// byte, then every second), which puts like bytes together for gzip.
// Version 2 added the last byte.
func recordBytes(version uint16) int { return 22 + int(version) }

func encodeObjects(objects []Object, version uint16) []byte {
	columns := make([]byte, recordBytes(version)*len(objects))
	record := make([]byte, 0, recordBytes(Version))
	var previous fixed.Vec
	for i, o := range objects {
		record = append(record[:0], byte(o.Kind), byte(o.Team))
		record = appendVec(appendVec(record, o.Pos.Sub(previous)), o.Size)
		record = append(binary.LittleEndian.AppendUint16(record, uint16(o.Angle)), o.Colour[:]...)
		for column, b := range append(record, o.Image)[:recordBytes(version)] {
			columns[column*len(objects)+i] = b
		}
		previous = o.Pos
	}
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	_, _ = zip.Write(columns) // writing to memory can't fail
	_ = zip.Close()
	return out.Bytes()
}

func decodeObjects(data []byte, count int, version uint16) ([]Object, error) {
	zip, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	columns, err := io.ReadAll(io.LimitReader(zip, int64(recordBytes(version)*count+1)))
	if err != nil {
		return nil, err
	}
	if len(columns) != recordBytes(version)*count {
		return nil, fmt.Errorf("their data doesn't hold exactly %d", count)
	}
	objects := make([]Object, count)
	record := make([]byte, recordBytes(Version))
	var pos fixed.Vec
	for i := range objects {
		for column := range recordBytes(version) {
			record[column] = columns[column*count+i]
		}
		pos = pos.Add(readVec(record[2:]))
		objects[i] = Object{
			Kind: Kind(record[0]), Team: Team(record[1]), Pos: pos, Size: readVec(record[10:]),
			Angle: fixed.Angle(binary.LittleEndian.Uint16(record[18:])), Colour: [3]uint8(record[20:]), Image: record[23],
		}
	}
	return objects, nil
}

func appendVec(dst []byte, v fixed.Vec) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, uint32(v.X)), uint32(v.Y))
}

func readVec(data []byte) fixed.Vec {
	return fixed.Vec{X: fixed.Metres(binary.LittleEndian.Uint32(data)), Y: fixed.Metres(binary.LittleEndian.Uint32(data[4:]))}
}
