package plugin

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// keeperName is the first argument of a copy of this program that runs one plugin. The keeper outlives a host that is
// killed, and then ends the plugin and all that it started.
const keeperName = "brickshark-plugin-keeper"

// This is not left to main, since a program that forgot it, such as a test, would start copies of itself without end.
func init() {
	if len(os.Args) < 2 || os.Args[0] != keeperName {
		return
	}
	command := exec.Command(os.Args[1], os.Args[2:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	status, err := keep(command)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 127 // as a shell has it
	}
	os.Exit(status)
}

// process is the host's handle on a keeper, and its ends of the plugin's pipes.
type process struct {
	keeper             *exec.Cmd
	input, output, log *os.File
	lifeline           *os.File // its closing tells the keeper to kill
}

func startProcess(words, environment []string) (*process, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	p := &process{keeper: &exec.Cmd{Path: self, Args: append([]string{keeperName}, words...), Env: environment}}
	var input, output, log, lifeline *os.File
	var failures [4]error
	input, p.input, failures[0] = os.Pipe()
	p.output, output, failures[1] = os.Pipe()
	p.log, log, failures[2] = os.Pipe()
	lifeline, p.lifeline, failures[3] = os.Pipe()
	defer closeAll(input, output, log, lifeline)
	if err = errors.Join(failures[:]...); err == nil {
		p.keeper.Stdin, p.keeper.Stdout, p.keeper.Stderr = input, output, log
		detach(p.keeper, lifeline)
		err = p.keeper.Start()
	}
	if err != nil {
		closeAll(p.input, p.output, p.log, p.lifeline)
		return nil, err
	}
	return p, nil
}

func (p *process) closePipes() { closeAll(p.input, p.output, p.log) }

func closeAll(files ...*os.File) {
	for _, file := range files {
		file.Close()
	}
}
