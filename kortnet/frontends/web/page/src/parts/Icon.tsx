const PATHS = {
  say: "M5 5h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5c0-3.5 5.4-3.5 5.4 0 0 2-2.7 2-2.7 4M12 17v.01",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  done: "M5 13l5 5 9-11",
  send: "M12 20V5M5 11l7-7 7 7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  verb?: string | undefined;
  cap?: string | undefined;
  /** A count in its corner. */
  badge?: number;
  suggested?: boolean | undefined;
  repeats?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, verb, cap, badge, suggested, repeats, onClick }: Props) {
  return (
    <button
      type="button"
      class={suggested ? "icon-button suggested" : "icon-button"}
      aria-label={label}
      data-do={verb}
      data-key={cap}
      data-means={icon}
      data-repeats={repeats || undefined}
      onClick={onClick}
    >
      <Icon name={icon} />
      {badge ? <span class="badge">{badge}</span> : null}
    </button>
  );
}
