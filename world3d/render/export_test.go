package render

func (r *Renderer) LimitPropMemory(bytes int) { r.props.store.limit = bytes }
