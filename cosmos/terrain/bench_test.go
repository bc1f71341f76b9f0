package terrain

import (
	"bytes"
	"compress/gzip"
	"flag"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
)

var heightmaps = flag.String("heightmaps", "", "a pattern of 16-bit grey PNGs to add to BenchmarkHeights")

type namedField struct {
	name  string
	field *Field
}

func benchmarkFields(b *testing.B) []namedField {
	fields := []namedField{{"island-320", mustIsland(7, 320)}, {"island-1024", mustIsland(1, 1024)}}
	paths, err := filepath.Glob(*heightmaps)
	if err != nil {
		b.Fatal(err)
	}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		pixels, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			b.Fatal(err)
		}
		fields = append(fields, namedField{filepath.Base(path), shaped(pixels.Bounds().Dx(), pixels.Bounds().Dy(), func(x, y int) Centimetres {
			level, _, _, _ := pixels.At(x, y).RGBA()
			return Centimetres(level)
		})})
	}
	return fields
}

// levels returns the heights above the lowest, which must fit 16 bits.
func levels(b *testing.B, f *Field) *image.Gray16 {
	lowest, highest := f.Range()
	if highest-lowest > math.MaxUint16 {
		b.Fatal("the heights don't fit 16 bits")
	}
	pixels := image.NewGray16(image.Rect(0, 0, f.width, f.height))
	for i, h := range f.heights {
		pixels.SetGray16(i%f.width, i/f.width, color.Gray16{Y: uint16(h - lowest)})
	}
	return pixels
}

// BenchmarkHeights times each encoding, and reports its size in bytes and as a share of the base scheme's.
func BenchmarkHeights(b *testing.B) {
	for _, data := range benchmarkFields(b) {
		f, pixels := data.field, levels(b, data.field)
		base := len(f.encodeHeights(f.emptyPlan()))
		for _, codec := range []struct {
			name   string
			encode func() []byte
		}{
			{"predictive", f.EncodeHeights},
			{"base", func() []byte { return f.encodeHeights(f.emptyPlan()) }},
			{"png16", func() []byte {
				var out bytes.Buffer
				_ = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, pixels)
				return out.Bytes()
			}},
			{"gzip16", func() []byte {
				var out bytes.Buffer
				zip := gzip.NewWriter(&out)
				_, _ = zip.Write(pixels.Pix)
				_ = zip.Close()
				return out.Bytes()
			}},
		} {
			b.Run(data.name+"/"+codec.name, func(b *testing.B) {
				var size int
				for b.Loop() {
					size = len(codec.encode())
				}
				b.ReportMetric(float64(size), "bytes")
				b.ReportMetric(float64(size)/float64(base), "of-base")
			})
		}
	}
}
