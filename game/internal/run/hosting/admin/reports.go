package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/sim/arena"
)

const (
	// maxReportsListed keeps the list within one reply, however long the reasons.
	maxReportsListed = 15
	// pieceBytes fits one reply, in base 64.
	pieceBytes = 28000
	// maxClipBytes leaves room for the largest map.
	maxClipBytes = 2 * arena.MaxFileBytes
	// askPause keeps a download below the server's limit on requests.
	askPause = 50 * time.Millisecond
)

// Evidence is a server's reports and their clips. See capture.Archive.
type Evidence interface {
	Reports() []capture.Report
	// CloseReport closes a report, or opens it again.
	CloseReport(id string, closed bool) error
	CutClip(id string) error
	Clip(id string) ([]byte, error)
}

// piece is part of a clip. Total is 0 until it has been cut.
type piece struct {
	Total int    `json:"total"`
	Sum   uint32 `json:"crc32"` // of this piece and all before it, so a clip that was cut again is noticed
	Data  []byte `json:"data"`
}

func (c *Console) reports(use *call) (text string, err error) {
	all, page := c.server.Evidence().Reports(), uint64(1)
	if len(use.args) > 0 {
		if page, err = strconv.ParseUint(use.args[0], 10, 16); err != nil || page == 0 {
			return "", fmt.Errorf("%q is not a page: the newest reports are on page 1", use.args[0])
		}
	}
	end := max(len(all)-int(page-1)*maxReportsListed, 0)
	listed := append([]capture.Report{}, all[max(end-maxReportsListed, 0):end]...)
	if use.data, err = json.Marshal(listed); err != nil || len(listed) == 0 {
		return "none", err
	}
	rows := []string{"REPORT\tSTATE\tTIME (UTC)\tACCUSED\tFINGERPRINT\tBY\tREASON"}
	for _, r := range listed {
		state := map[bool]string{false: "open", true: "closed"}[r.Closed]
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s\t%s", r.ID, state, r.Time.Format("2006-01-02 15:04"), r.Accused.Name, r.Accused.Fingerprint, r.By, r.Reason))
	}
	return fmt.Sprintf("%s\n%d of %d reports", table(rows), len(listed), len(all)), nil
}

func (c *Console) closeReport(use *call) (string, error) {
	return "closed report " + use.args[0], c.server.Evidence().CloseReport(strings.ToLower(use.args[0]), true)
}

func (c *Console) reopenReport(use *call) (string, error) {
	return "reopened report " + use.args[0], c.server.Evidence().CloseReport(strings.ToLower(use.args[0]), false)
}

func (c *Console) clip(use *call) (string, error) {
	evidence, id := c.server.Evidence(), use.args[0]
	if len(use.args) == 1 {
		return fmt.Sprintf(`fetch it with "hypersomnia admin HOST clip %s"`, id), evidence.CutClip(id)
	}
	data, err := evidence.Clip(id)
	if err != nil {
		return "", err
	}
	offset, err := strconv.Atoi(use.args[1])
	if err != nil || offset < 0 || offset > len(data) {
		return "", fmt.Errorf("%q is not a place in the clip", use.args[1])
	}
	end := min(offset+pieceBytes, len(data))
	use.data, err = json.Marshal(piece{len(data), crc32.ChecksumIEEE(data[:end]), data[offset:end]})
	return fmt.Sprintf("%d of %d bytes", end, len(data)), err
}

// FetchClip has a server cut the clip of a report, and downloads it.
func FetchClip(ctx context.Context, id string, ask func(context.Context, string) (wire.AdminReply, error)) ([]byte, error) {
	var clip []byte
	var sum uint32
	for words := []string{"clip", id}; ; words = []string{"clip", id, strconv.Itoa(len(clip))} {
		reply, err := ask(ctx, Join(words))
		if err != nil {
			return nil, err
		}
		if !reply.OK {
			return nil, errors.New(reply.Text)
		}
		var p piece
		if len(words) > 2 && json.Unmarshal(reply.Data, &p) != nil {
			return nil, errors.New("the server's answer makes no sense")
		}
		clip, sum = append(clip, p.Data...), crc32.Update(sum, crc32.IEEETable, p.Data)
		switch {
		case p.Total > maxClipBytes || len(clip) > p.Total || sum != p.Sum:
			return nil, errors.New("the clip changed while it was being fetched; try again")
		case p.Total > 0 && len(clip) == p.Total:
			return clip, nil
		}
		time.Sleep(askPause)
	}
}
