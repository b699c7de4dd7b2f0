package page

import "brickshark/viewer/export/table"

type tableRequest struct{ Filter, Format string }

// table starts a job whose result is the number of records written.
func (s *Session) table(c *capture, request tableRequest) (int, error) {
	chosen, err := c.parseFilter(request.Filter)
	if err != nil {
		return 0, err
	}
	return c.startJob(func(pause func(float64) error) (Outcome, error) {
		file := s.NewFile()
		count, err := table.Selection{Index: c.Index, Filter: chosen, Progress: pause}.Write(file, request.Format)
		return Outcome{Result: count, File: file}, err
	})
}
