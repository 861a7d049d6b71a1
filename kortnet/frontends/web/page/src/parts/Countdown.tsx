import { useEffect, useState } from "preact/hooks";
import { useController } from "../controller";
import { fill } from "../words";

const LOOK_MS = 200;

/** The whole seconds until a deadline on the host's clock. */
export function Countdown({ deadline, text = "{seconds}" }: { deadline: number; text?: string }) {
  const { seat } = useController();
  const [, setShown] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setShown(Math.ceil(deadline - seat.hostNow())), LOOK_MS);
    return () => clearInterval(timer);
  }, [seat, deadline]);
  const seconds = Math.max(0, Math.ceil(deadline - seat.hostNow()));
  return (
    <span class="countdown" role="timer">
      {fill(text, { seconds })}
    </span>
  );
}
