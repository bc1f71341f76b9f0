package casebook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

const (
	webhookTimeout = 10 * time.Second
	// maxAnnounced keeps the first scan of an old folder from flooding a chat. The rest follow with later scans.
	maxAnnounced = 20
)

// announcement is what a webhook is sent. It has nothing that a player wrote, so none of that can become a mention or a link in a chat.
type announcement struct {
	// Discord shows Content, and Slack and Mattermost show Text.
	Content     string  `json:"content"`
	Text        string  `json:"text"`
	Case        CaseID  `json:"case"`
	Fingerprint string  `json:"fingerprint"`
	Reports     int     `json:"reports"`
	Findings    int     `json:"findings"`
	Suspicion   float64 `json:"suspicion"`
	Link        string  `json:"link,omitempty"`
}

// CheckWebhook accepts a whole HTTP link, or none. Its error leaves the link out, since that is a secret.
func CheckWebhook(webhook string) error {
	if link, err := url.Parse(webhook); webhook != "" && (err != nil || link.Scheme != "http" && link.Scheme != "https" || link.Hostname() == "") {
		return errors.New(`want a whole link, as in "https://example.org/hook"`)
	}
	return nil
}

// SetURL remembers where the casebook's pages are, for the links in announcements. It ends in a slash.
func (b *Book) SetURL(pages string) error {
	return exec(b.db, `UPDATE settings SET value = ? WHERE name = 'url'`, pages)
}

// Announce posts each open case to a webhook, once. One that it doesn't take is tried again by the next call.
func (b *Book) Announce(ctx context.Context, webhook string) error {
	pages, err := first(column[string](b.db, `SELECT value FROM settings WHERE name = 'url'`))
	if err != nil {
		return err
	}
	cases, err := all[Case](b.db, selectCases+` WHERE c.state = 'open' AND NOT c.announced ORDER BY c.id LIMIT ?2`, 0, maxAnnounced)
	if err != nil {
		return err
	}
	for _, c := range cases {
		a := announcement{Case: c.ID, Fingerprint: c.Fingerprint, Reports: c.Reports, Findings: c.Findings, Suspicion: c.Suspicion}
		a.Text = fmt.Sprintf("New %s, against key %.8s: reports %d, findings %d, suspicion %.2f.", c.ID, c.Fingerprint, c.Reports, c.Findings, c.Suspicion)
		if pages != "" {
			a.Link = fmt.Sprintf("%scase?id=%d", pages, c.ID)
			a.Text += " " + a.Link
		}
		a.Content = a.Text
		if err := post(ctx, webhook, &a); err != nil {
			return fmt.Errorf("the webhook was not told of %s: %w", c.ID, err)
		}
		if err := exec(b.db, `UPDATE cases SET announced = 1 WHERE id = ?`, c.ID); err != nil {
			return err
		}
	}
	return nil
}

func post(ctx context.Context, webhook string, a *announcement) error {
	body, err := json.Marshal(a)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook, bytes.NewReader(body))
	if err != nil {
		return errors.New("its URL is malformed")
	}
	request.Header.Set("Content-Type", "application/json")
	client := http.Client{Timeout: webhookTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err // without the URL, which is a secret
	} else if err != nil {
		return err
	}
	_ = response.Body.Close() // its status is all that matters
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	return nil
}
