import { Component, type FunctionComponent, h } from "preact";

/** Redraws only for new props. An edit leaves the untouched parts of the model as they were. */
export function memo<Props extends object>(View: FunctionComponent<Props>) {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props): boolean {
      return (Object.keys(next) as (keyof Props)[]).some((name) => next[name] !== this.props[name]);
    }

    override render() {
      return h(View, this.props);
    }
  };
}
