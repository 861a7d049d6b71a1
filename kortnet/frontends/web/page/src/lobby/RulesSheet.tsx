import { useController, verbOf } from "../controller";
import type { Action, Lobby, Option, Row } from "../model";
import { IconButton, type IconName } from "../parts/Icon";
import { OfferButton } from "../parts/OfferButton";
import { Scroller } from "../parts/Scroller";
import { Sheet } from "../sheets/Sheet";
import { useWords } from "../words";
import { HAVE_A_PANEL } from "./LobbyStage";

interface Props {
  lobby: Lobby;
  scrolled: { top: number };
  onClose: () => void;
}

/** The ready-made rules first, and then each setting. Only the leader's have actions. */
export function RulesSheet({ lobby, scrolled, onClose }: Props) {
  const words = useWords();
  const presets = (lobby.presets ?? []).filter(({ action, chosen }) => action || chosen);
  return (
    <Sheet title={words("rules")} look="steady" onClose={onClose}>
      <Scroller class="sheet-body settings" scrolled={scrolled}>
        <Options options={presets} verb="preset" />
        {lobby.settings
          .filter(({ id }) => id !== "game" && !HAVE_A_PANEL.includes(id))
          .map((row) => (
            <Setting key={row.id} row={row} />
          ))}
        <div class="answers">
          {lobby.rule_offers?.map((offer) => (
            <OfferButton key={offer.id} offer={offer} keyed={false} />
          ))}
        </div>
      </Scroller>
    </Sheet>
  );
}

function Options({ options, verb }: { options: Option[]; verb: string | undefined }) {
  const { seat } = useController();
  return (
    <div class="options">
      {options.map(({ label, meaning, chosen, action }) => (
        <button
          key={label}
          type="button"
          class="option"
          data-do={verb}
          aria-pressed={chosen}
          aria-disabled={!action}
          onClick={() => action && seat.choose(action)}
        >
          <strong>{label}</strong> <small>{meaning}</small>
        </button>
      ))}
    </div>
  );
}

function Setting({ row }: { row: Row }) {
  const options = (row.options ?? []).filter(({ action, chosen }) => action || chosen);
  return (
    <section class="setting">
      <h3>{row.label}</h3>
      {options.length > 0 ? (
        <Options options={options} verb={verbOf(row)} />
      ) : (
        <>
          <div class="stepper">
            <Step row={row} action={row.less} icon="left" name="previous" />
            <Value row={row} />
            <Step row={row} action={row.more} icon="right" name="next" />
          </div>
          <p class="meaning">{row.meaning}</p>
        </>
      )}
    </section>
  );
}

/** A tap on it opens its field or, without one, takes the next value. */
function Value({ row }: { row: Row }) {
  const [controller, words] = [useController(), useWords()];
  const { field, more, label, value } = row;
  if (!more) return <span class="value">{value}</span>;
  return (
    <button
      type="button"
      class={field ? "value entered" : "value"}
      aria-label={words("change_value", { name: label, value })}
      data-do={verbOf(row)}
      onClick={() =>
        field ? controller.open({ kind: "field", field }) : controller.seat.choose(more)
      }
    >
      {value}
    </button>
  );
}

interface StepProps {
  row: Row;
  action: Action | null | undefined;
  icon: IconName;
  name: string;
}

function Step({ row, action, icon, name }: StepProps) {
  const { seat } = useController();
  const label = useWords()(name, { name: row.label });
  if (!action || action.do === "errand") return null;
  return (
    <IconButton
      icon={icon}
      label={label}
      verb={verbOf(row)}
      repeats={Boolean(row.field)}
      onClick={() => seat.choose(action)}
    />
  );
}
