package sanitize

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// lookAlikes has a word for each Latin letter: the letter, then the Cyrillic,
// Greek, Armenian, Cherokee and phonetic characters and the digits drawn like it
// in either case. Capital I is drawn like l, so i stands with them.
const lookAlikes = "aаАαΑɑᴀᎪ bЬьВвΒβʙᏴ cсСϲϹᴄᏟ dԁᴅᎠ eеЕΕᴇᎬ fϜꜰ gɡԌցɢᏀ hһНнΗհʜᎻ jјЈϳᴊᎫ kкКκΚᴋᏦ " +
	"li1|!ıɩіІӏӀιΙǀɪʟᏞ mмМΜᴍᎷ nΝηոпɴ o0оОοΟօՕᴏ〇 pрРρΡᴘᏢ qԛԚ rгʀᎡ sѕЅՏꜱᏚ tтТτΤᴛᎢ uυսՍᴜ " +
	"vνѵѴᴠᏙ wԝԜωѡᴡᎳ xхХχΧ× yуУүҮγΥʏᎩ zΖᴢᏃ 3зЗ 6б '`’‘ʼ′ -‐‒–—−ー一_"

// skeleton maps names that look alike to the same string. It ignores case,
// width, style, spaces, and the accents on Latin, Greek and Cyrillic letters.
// Marks in other scripts are vowels or change the letter, so they count.
func skeleton(name string) string {
	var out strings.Builder
	accented := true
	for _, r := range norm.NFKD.String(name) {
		switch {
		case unicode.IsSpace(r), invisible(r):
		case unicode.IsMark(r):
			if !accented {
				out.WriteRune(r)
			}
		default:
			accented = unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Common)
			out.WriteRune(prototype(r))
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(out.String(), "rn", "m"), "vv", "w")
}

func prototype(r rune) rune {
	for _, form := range [...]rune{r, unicode.ToLower(r)} {
		if at := strings.IndexRune(lookAlikes, form); at >= 0 {
			return rune(lookAlikes[strings.LastIndexByte(lookAlikes[:at], ' ')+1])
		}
	}
	return unicode.ToLower(r)
}
