// Command brickshark-serve serves Brickshark's page, which is built into it. It accepts no upload: captures are read
// in the browser.
package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"brickshark/cmd/brickshark-serve/internal/sitehandler"
	"brickshark/static"
)

// version is set by the Makefile.
var version = "development"

const defaultAddress = "127.0.0.1:8080"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := rootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "brickshark-serve:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:     "brickshark-serve",
		Short:   "Serve Brickshark's page. Captures are read in the browser and never sent here.",
		Example: "  brickshark-serve\n  brickshark-serve --addr 0.0.0.0:9000",
		Args:    cobra.NoArgs,
		Version: version,
		RunE:    func(command *cobra.Command, _ []string) error { return serve(command, address) },

		SilenceErrors: true,
		SilenceUsage:  true,
	}
	command.Flags().StringVar(&address, "addr", defaultAddress, "`HOST:PORT` to listen on; port 0 takes a free one")
	return command
}

func serve(command *cobra.Command, address string) error {
	site, built := static.Site()
	if !built {
		return errors.New("this program was built without the site; run `make build`")
	}
	handler, err := sitehandler.New(site)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil && !command.Flags().Changed("addr") {
		command.PrintErrf("brickshark-serve: %v; taking a free port\n", err)
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "Brickshark is at http://%s/\n", listener.Addr())
	server := &http.Server{Handler: handler, ReadTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	context.AfterFunc(command.Context(), func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
