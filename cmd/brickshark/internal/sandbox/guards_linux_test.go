package sandbox

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/encoding/unicode"

	"brickshark/decode/fixtures"
)

var ownFiles = []string{"masterconfig.ini", "authconfig.ini", "chatconfig.ini", "worldconfig.ini"}

func TestHostileSettingsAndEnvironment(t *testing.T) {
	options := standIn(t, "")
	live := write(t, options.ServerDir, "resServer/dlu.sqlite", "live players")
	hostile := settings{
		"database_type": "mysql", "sqlite_database_path": live, "mysql_password": "live-secret",
		"master_password": "live-secret", "master_ip": "live.invalid", "external_ip": "live.invalid",
		"dump_folder": options.ServerDir, "web_server_enabled": "1", "dont_generate_dcf": "0",
		"auth_server_port": "1", "dlu_config_dir": options.ServerDir,
	}
	var text string
	for key, value := range hostile {
		text += key + "=" + value + "\n"
		t.Setenv(strings.ToUpper(key), value)
	}
	for _, name := range append(ownFiles, sharedINI) {
		write(t, options.ServerDir, name, text)
	}
	s := start(t, options)

	for _, variable := range strings.Split(read(s.Dir, "logs/environment"), "\n") {
		if name, _, _ := strings.Cut(variable, "="); hostile[strings.ToLower(name)] != "" {
			t.Errorf("master inherited %s", variable)
		}
	}
	for key := range hostile {
		os.Unsetenv(strings.ToUpper(key))
	}
	for _, name := range ownFiles {
		for key, value := range hostile {
			if setting(s.Dir, name, key) == value {
				t.Errorf("%s took over %s=%s", name, key, value)
			}
		}
		if got := setting(s.Dir, name, "database_type"); got != "sqlite" {
			t.Errorf("%s has database_type=%s", name, got)
		}
	}
	if read(live) != "live players" || read(options.ServerDir, cdServerFile) != gameData {
		t.Error("the server folder's databases changed")
	}
	if got := read(s.Dir, cdServerFile); got != gameData+" migrated" {
		t.Errorf("the sandbox's CDClient is %q", got)
	}
	password := setting(s.Dir, "masterconfig.ini", "master_password")
	if len(password) < 20 || password == guards(&options)["master_password"] {
		t.Errorf("master's password %q is not random", password)
	}
}

func TestGameplaySettings(t *testing.T) {
	const text = "solo_racing=1\n#disable_chat=1\nsolo_racing=0\nhelp_0_summary=a=b é\ndisable_vanity=0\n"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for form, saved := range map[string]string{
		"clean": text, "CRLF": crlf, "BOM": "\uFEFF" + crlf,
		"UTF-16": fixtures.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
	} {
		options, dir := Options{ServerDir: t.TempDir()}, t.TempDir()
		write(t, options.ServerDir, "worldconfig.ini", saved)
		write(t, options.ServerDir, sharedINI, "solo_racing=2\nversion_minor=65\n")
		vanityOff := "1"
		if form == "clean" {
			write(t, options.ServerDir, "vanity/root.xml", "")
			vanityOff = "0"
		}
		if err := writeSettings(dir, &options); err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]settings{
			"worldconfig.ini": {"solo_racing": "1", "disable_chat": "", "help_0_summary": "a=b é", "version_minor": "65", "disable_vanity": vanityOff},
			"authconfig.ini":  {"rewardcodes": "4,30", "version_minor": "65", "log_debug_statements": "1"},
		} {
			for key, value := range want {
				if got := setting(dir, name, key); got != value {
					t.Errorf("%s: %s has %s=%q, want %q", form, name, key, got, value)
				}
			}
		}
	}
}

func TestReadBackSeesAnOverride(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, sharedINI, "database_type=sqlite\n")
	write(t, dir, "authconfig.ini", "database_type=\n")
	wantError(t, readBack(dir, "authconfig.ini", settings{"database_type": "sqlite"}), "do not read back")
}

func TestCannotCreate(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		"has no WorldServer":   func(o *Options) { os.Remove(filepath.Join(o.ServerDir, "WorldServer")) },
		"no game client":       func(o *Options) { o.Client = "" },
		"is not a folder":      func(o *Options) { o.Client += "/missing" },
		"port 65400":           func(o *Options) { o.Port = 65400 },
		"GM level 10":          func(o *Options) { o.GMLevel = 10 },
		"neither an SQLite":    func(o *Options) { o.CDServer = write(t, o.Client, "notes.txt", "hello") },
		"larger than 1 MiB":    func(o *Options) { write(t, o.ServerDir, sharedINI, strings.Repeat("#\n", 1<<20)) },
		"not a regular file":   func(o *Options) { _ = syscall.Mkfifo(filepath.Join(o.ServerDir, sharedINI), 0o600) },
		"event_1 cannot hold":  func(o *Options) { write(t, o.ServerDir, sharedINI, "event_1=a\rdatabase_type=mysql") },
		"location cannot hold": func(o *Options) { o.Client = filepath.Dir(write(t, o.Client, "a\ndatabase_type=mysql/x", "")) },
	} {
		options := standIn(t, "")
		spoil(&options)
		s, err := Start(context.Background(), options)
		wantError(t, err, want)
		if s != nil || !errors.Is(err, ErrCannotCreate) {
			t.Errorf("%s: got %v, %v", want, s, err)
		}
		wantLeft(t, options.Root, 0)
	}
}

func TestClientAndCDClientAreFound(t *testing.T) {
	options := standIn(t, "")
	options.Client = ""
	os.Remove(filepath.Join(options.ServerDir, cdServerFile))
	write(t, options.ServerDir, sharedINI, "\uFEFFclient_location=my client\r\n")
	write(t, options.ServerDir, "my client/res/CDServer.sqlite", gameData+" of the client")
	if got := read(start(t, options).Dir, cdServerFile); got != gameData+" of the client migrated" {
		t.Errorf("got %q", got)
	}
	options.CDServer, options.Port = write(t, t.TempDir(), "Changed.FDB", "tables"), freePorts()
	if got := read(start(t, options).Dir, cdServerFile); got != "tables migrated" {
		t.Errorf("got %q", got)
	}
}

// query returns the one value that a query of the sandbox's database selects.
func query(t *testing.T, s *Sandbox, text string) (value string) {
	t.Helper()
	db := fixtures.Must(sql.Open("sqlite", (&url.URL{Scheme: "file", Path: filepath.Join(s.Dir, databaseFile)}).String()))
	defer db.Close()
	if err := db.QueryRow(text).Scan(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAccountsAndCharacters(t *testing.T) {
	const save = `<obj><i id="1152921504606847476"/><i id="1152991873351024649"/></obj>` // number 500, and one with a flag bit
	options := standIn(t, "")
	options.GMLevel = 9
	options.Accounts = []Account{
		{Name: "o'ne", Password: "first", Characters: []Character{{Name: "Wren", XML: "<obj/>"}, {Name: "Wren", XML: save, Clone: 1}}},
		{Name: "two", Password: "second", Characters: []Character{{Name: "Wren2", Clone: 1}, {Clone: 7}}},
	}
	s := start(t, options)
	for text, want := range map[string]string{
		`SELECT group_concat(a.name || ' ' || gm_level || ' ' || c.name || ' ' || (c.id - (1 << 60)) || ' ' || prop_clone_id, ', ' ORDER BY c.id)
			FROM charinfo c JOIN accounts a ON a.id = account_id`: "o'ne 9 Wren 501 2, o'ne 9 Wren3 502 1, two 9 Wren2 503 3, two 9 Replay 504 7",
		`SELECT name FROM charinfo WHERE account_id = 1 ORDER BY last_login DESC`:                          "Wren",
		`SELECT xml_data FROM charxml WHERE id = ` + strconv.FormatInt(s.Accounts[0].Characters[1].ID, 10): save,
		`SELECT group_concat(last_object_id) FROM object_id_tracker`:                                       "504",
	} {
		if got := query(t, s, text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	if err := bcrypt.CompareHashAndPassword([]byte(query(t, s, `SELECT password FROM accounts WHERE name = 'two'`)), []byte("second")); err != nil {
		t.Error(err)
	}

	options.Accounts, options.Port = []Account{{Name: "new", Password: "player"}}, freePorts()
	if rows := query(t, start(t, options), `SELECT count(*) FROM object_id_tracker`); rows != "0" {
		t.Errorf("without characters the ID tracker has %s rows", rows)
	}
}

func TestStockServer(t *testing.T) {
	serverDir := os.Getenv("BRICKSHARK_SERVER_DIR")
	if serverDir == "" {
		t.Skip("set BRICKSHARK_SERVER_DIR to the folder of a built DarkflameServer")
	}
	client := fixtures.Outside(t, "dlu/tiny-client")
	for _, cdServer := range []string{"CDServer.sqlite", "res/cdclient.fdb"} {
		options := Options{
			ServerDir: serverDir, Client: client, CDServer: filepath.Join(client, cdServer), Root: t.TempDir(), RequireIsolation: true,
			Accounts: []Account{{Name: "replay", Password: "secret", Characters: []Character{{Name: "Wren", XML: "<obj/>"}}}},
			Ready:    func(_ context.Context, s *Sandbox) error { return answers(s, []byte{9, 0}) }, // RakNet's first request
		}
		s := start(t, options)
		if err := s.Stop(true); err != nil {
			t.Error(err)
		}
		wantLeft(t, options.Root, 1)
		if log := read(s.Dir, masterLog); !strings.Contains(log, "listening on 127.0.0.1:41010") {
			t.Errorf("auth is not in the log:\n%s", log)
		}
	}
}
