package private

import (
	"errors"
	"net"

	"golang.org/x/sys/windows"
)

// Restrict lets nobody else open a path. Windows ignores a file's mode, so this replaces its access list.
func Restrict(path string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	const what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
}

// Listen opens a Unix socket, and restricts it before it is accepted from.
func Listen(path string) (net.Listener, error) {
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := Restrict(path); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}
