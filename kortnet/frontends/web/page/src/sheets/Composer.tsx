import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { Suited } from "../cards/suits";
import { useController } from "../controller";
import type { Screen } from "../model";
import { Icon } from "../parts/Icon";
import { useNotice } from "../parts/Status";

interface Props {
  screen: Screen;
  value: string;
  /** What the entry is sent as. If that is nothing, it counts as taken. */
  line: string;
  team?: boolean;
  submit: string;
  input: InputHTMLAttributes<HTMLInputElement>;
  onInput: (value: string) => void;
  onTaken: () => void;
}

/** A line to enter. It stays until the host has taken it, with the reason if it was refused. */
export function Composer({ screen, value, line, team, submit, input, onInput, onTaken }: Props) {
  const { seat } = useController();
  const notice = useNotice(screen);
  const [stage, setStage] = useState<"typing" | "sent" | "refused">("typing");
  const send = (event: Event) => {
    event.preventDefault();
    if (!line) return onTaken();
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
        data-first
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
