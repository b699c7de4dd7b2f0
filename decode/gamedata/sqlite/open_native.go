//go:build !js

package sqlite

import (
	"database/sql"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the "sqlite" driver
)

func open(file File, _ int64) (*sql.DB, error) {
	path, err := filepath.Abs(file.Name())
	if err != nil {
		return nil, err
	}
	// Immutable means no locks and no journal files, so the database may be on a read-only disk or in use.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&immutable=1"}
	return sql.Open("sqlite", address.String())
}
