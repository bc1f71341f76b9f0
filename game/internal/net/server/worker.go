package server

import (
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// job is work on another goroutine. Until it has finished, it owns what it reads and writes.
type job struct {
	started rules.Tick
	done    chan struct{}
}

func (s *Server) start(work func()) *job {
	j := &job{started: s.now, done: make(chan struct{})}
	s.working.Go(func() {
		defer close(j.done)
		work()
	})
	return j
}

// finished reports whether a job's results may be used. It waits only in a repeatable run.
func (s *Server) finished(j *job) bool {
	if s.config.WorkerTicks > 0 {
		if s.now-j.started < rules.Tick(s.config.WorkerTicks) {
			return false
		}
		<-j.done
	}
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// backUp hands a clone to Config.Backup when it is time, unless the last one is still being written.
func (s *Server) backUp() {
	if s.config.Backup == nil || s.config.BackupTicks == 0 || s.now < s.backupAt || s.backup != nil && !s.finished(s.backup) {
		return
	}
	m := s.match
	m.spare.CopyFrom(m.world.Cosmos)
	s.backup, s.backupAt = s.start(func() { s.writeBackup(m.Match, m.spare) }), s.now+s.config.BackupTicks
}

func (s *Server) writeBackup(m *match.Match, world *rules.World) {
	if err := s.config.Backup(m, world); err != nil {
		s.log.Error("the backup failed", "error", err)
	}
}
