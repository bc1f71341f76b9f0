package userfiles

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText is ReadFile for what people type. Whatever their editor saved, it returns
// UTF-8 with no byte order mark, whose lines end in "\n".
func ReadText(path string, limit int64) ([]byte, error) {
	data, err := ReadFile(path, limit)
	return plainText(data), err
}

func plainText(data []byte) []byte {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // broken UTF-16 is replaced, not refused
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}
