package page

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
)

// Operation is one thing that the page can ask. The functions below make one of a handler, whose types they note.
type Operation struct {
	Scope           Scope
	Request, Answer reflect.Type
	JobResult       reflect.Type // if the answer is the number of a job
	handle          func(c call, arguments []byte) (any, error)
}

// Scope says what an operation is about.
type Scope int

// Beside its own fields, a request about a capture has the number that the page gave it, as "capture".
const (
	OfSession    Scope = iota
	OfCapture          // which is open
	OfNewCapture       // which the operation opens
)

// call is what comes with a request.
type call struct {
	session *Session
	number  int
	capture *capture
	files   []*io.SectionReader
}

// nothing is the request of an operation that has no arguments.
type nothing struct{}

// Handle answers one request. files are those that came with it.
func (s *Session) Handle(op string, arguments []byte, files ...*io.SectionReader) (_ any, err error) {
	operation, known := Operations[op]
	if !known {
		return nil, fmt.Errorf("there is no request %q", op)
	}
	c := call{session: s, files: files}
	if operation.Scope != OfSession {
		if c.number, arguments, err = cutCaptureNumber(arguments); err != nil {
			return nil, err
		}
		c.capture = s.captures[c.number]
	}
	if operation.Scope == OfCapture && c.capture == nil {
		return nil, fmt.Errorf("capture %d is not open", c.number)
	}
	return operation.handle(c, arguments)
}

func cutCaptureNumber(arguments []byte) (number int, rest []byte, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(arguments, &fields); err != nil {
		return 0, nil, err
	}
	if text, given := fields["capture"]; given {
		if err := json.Unmarshal(text, &number); err != nil {
			return 0, nil, err
		}
		delete(fields, "capture")
	}
	rest, err = json.Marshal(fields)
	return number, rest, err
}

func onCall[Request, Answer any](scope Scope, handler func(call, Request) (Answer, error)) Operation {
	handle := func(c call, arguments []byte) (any, error) {
		var request Request
		decoder := json.NewDecoder(bytes.NewReader(arguments))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			return nil, err
		}
		return handler(c, request)
	}
	return Operation{Scope: scope, Request: reflect.TypeFor[Request](), Answer: reflect.TypeFor[Answer](), handle: handle}
}

func onSession[Request, Answer any](handler func(*Session, Request) (Answer, error)) Operation {
	return onCall(OfSession, func(c call, r Request) (Answer, error) { return handler(c.session, r) })
}

func onCapture[Request, Answer any](handler func(*capture, Request) (Answer, error)) Operation {
	return onCall(OfCapture, func(c call, r Request) (Answer, error) { return handler(c.capture, r) })
}

// onBoth is for a handler that needs the session as well as the capture.
func onBoth[Request, Answer any](handler func(*Session, *capture, Request) (Answer, error)) Operation {
	return onCall(OfCapture, func(c call, r Request) (Answer, error) { return handler(c.session, c.capture, r) })
}

// startsJob is for a handler that returns the number of a job, whose Outcome has a Result.
func startsJob[Result, Request any](handler func(*Session, *capture, Request) (int, error)) Operation {
	operation := onBoth(func(s *Session, c *capture, r Request) (int, error) {
		number, err := handler(s, c, r)
		if err == nil {
			c.job.declared = reflect.TypeFor[Result]()
		}
		return number, err
	})
	operation.JobResult = reflect.TypeFor[Result]()
	return operation
}

// plain adapts a handler that takes no request.
func plain[Receiver, Answer any](handler func(Receiver) (Answer, error)) func(Receiver, nothing) (Answer, error) {
	return func(receiver Receiver, _ nothing) (Answer, error) { return handler(receiver) }
}

// withFile is for a request that is one file and no arguments.
func withFile[Answer any](scope Scope, handler func(call, *io.SectionReader) (Answer, error)) Operation {
	return onCall(scope, func(c call, _ nothing) (none Answer, err error) {
		if len(c.files) != 1 {
			return none, errors.New("the request needs one file")
		}
		return handler(c, c.files[0])
	})
}

func onFile[Answer any](handler func(*io.SectionReader) (Answer, error)) Operation {
	return withFile(OfSession, func(_ call, file *io.SectionReader) (Answer, error) { return handler(file) })
}

func opens(handler func(s *Session, number int, file *io.SectionReader) (Summary, error)) Operation {
	return withFile(OfNewCapture, func(c call, file *io.SectionReader) (Summary, error) { return handler(c.session, c.number, file) })
}
