import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { Suited } from "../cards/suits";
import { useController } from "../controller";
import type { Action, Screen } from "../model";
import { Icon } from "../parts/Icon";
import { useNotice } from "../parts/Status";

interface Props {
  screen: Screen;
  value: string;
  /** What the entry is sent as. If that is nothing, it counts as taken. */
  line: string;
  team?: boolean;
  /** With it, the line is its value, and is not typed. */
  action?: Action | null | undefined;
  submit: string;
  input: InputHTMLAttributes<HTMLInputElement> & { "data-first": boolean | undefined };
  onInput: (value: string) => void;
  onTaken: () => void;
}

/** A line to enter. It stays until the host has taken it, with the reason if it was refused. */
export function Composer(props: Props) {
  const { screen, value, line, team, action, submit, input, onInput, onTaken } = props;
  const { seat } = useController();
  const notice = useNotice(screen);
  const [stage, setStage] = useState<"typing" | "sent" | "refused">("typing");
  const send = (event: Event) => {
    event.preventDefault();
    if (line && action) seat.choose({ ...action, value: line });
    if (!line || action) return onTaken();
    if (stage === "sent") return;
    setStage("sent");
    seat.type(line, team ?? false, (taken) => (taken ? onTaken() : setStage("refused")));
  };
  return (
    <form class="composer" onSubmit={send}>
      <input
        autocomplete="off"
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
        {...input}
      />
      <button type="submit" class="icon-button" aria-label={submit}>
        <Icon name={input.enterkeyhint === "send" ? "send" : "done"} />
      </button>
      {stage === "refused" && notice && (
        <p class="warning" role="alert">
          <Suited text={notice.text} />
        </p>
      )}
    </form>
  );
}
