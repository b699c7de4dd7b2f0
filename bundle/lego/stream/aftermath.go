package stream

// The metadata keys under which a saved replay has what its server left behind. No export carries them.
const (
	EndStateKey = "endState"
	CrashKey    = "crash"
)
