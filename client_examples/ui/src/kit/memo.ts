import { Component, type ComponentChildren, type ComponentClass } from "preact";

/** A component that is drawn again only when one of its props is another value. It cannot use hooks. */
export function memo<P extends object>(draw: (props: P) => ComponentChildren): ComponentClass<P> {
  // preact/compat has this too, but importing it changes how every input's events work.
  return class extends Component<P> {
    override shouldComponentUpdate(next: P) {
      for (const name in next) if (next[name] !== (this.props as P)[name]) return true;
      return false;
    }

    render() {
      return draw(this.props);
    }
  };
}
