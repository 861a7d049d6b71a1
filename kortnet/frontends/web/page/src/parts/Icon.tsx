const PATHS = {
  say: "M5 5h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5c0-3.5 5.4-3.5 5.4 0 0 2-2.7 2-2.7 4M12 17v.01",
  menu: "M4 7h16M4 12h16M4 17h16",
  home: "M3 11l9-8 9 8M5.5 9.5V20h5v-6h3v6h5V9.5",
  moves: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  plus: "M12 5v14M5 12h14",
  pencil: "M5 19l1-4L16 5l3 3L9 18z",
  people: "M9 5a3 3 0 1 0 .01 0M3 20c0-8 12-8 12 0M16 5.5c3 .5 3 5 0 5.5M18 14.5c2 1 3 3 3 5.5",
  search: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21",
  robot: "M6 8h12v11H6zM12 8V4M9.5 12.5v.01M14.5 12.5v.01M10 16h4M3 12v3M21 12v3",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  play: "M7 4l13 8-13 8z",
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
