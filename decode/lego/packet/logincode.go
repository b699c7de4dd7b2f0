package packet

import (
	"cmp"
	"fmt"
)

// LoginCodeName is what a LoginResponse's code is called, such as WRONG_PASS.
func LoginCodeName(code uint8) string {
	return cmp.Or(loginCodes[int64(code)], fmt.Sprint("code ", code))
}
