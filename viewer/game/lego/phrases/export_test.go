package phrases

var Templates = templates

func HasWriter(name string) bool { return writers[name] != nil }

func WriterCount() int { return len(writers) }
