import { useController } from "../controller";
import { canVibrate } from "../device/bell";
import { fourColours, sound, THEMES, theme, vibration, wakeful } from "../device/preferences";
import { type Store, useStore } from "../store";
import { language, languages, setLanguage, useWords, wordsIn } from "../words";

/** The switches that concern this browser alone. */
export function Preferences() {
  const [words, chosenTheme] = [useWords(), useStore(theme)];
  return (
    <div class="preferences">
      <Languages />
      <fieldset class="segments" aria-label={words("theme")}>
        {THEMES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === chosenTheme}
            onClick={() => theme.set(name)}
          >
            {words(`theme_${name}`)}
          </button>
        ))}
      </fieldset>
      <Switch label={words("sound")} store={sound} />
      {canVibrate && <Switch label={words("vibration")} store={vibration} />}
      <Switch label={words("wakeful")} store={wakeful} />
      <Switch label={words("four_colours")} store={fourColours} />
    </div>
  );
}

export function Languages() {
  const [{ seat }, words] = [useController(), useWords()];
  const speak = (code: string) => {
    setLanguage(code);
    seat.speak(code);
  };
  return (
    <fieldset class="segments" aria-label={words("language")}>
      {languages().map((code) => (
        <button
          key={code}
          type="button"
          lang={code}
          aria-pressed={code === language()}
          onClick={() => speak(code)}
        >
          {languageName(code)}
        </button>
      ))}
    </fieldset>
  );
}

/** Each catalogue names its own language, as in "Språk: svenska". */
function languageName(code: string): string {
  return wordsIn(code)("language").replace(/^.*:\s*/, "");
}

function Switch({ label, store }: { label: string; store: Store<boolean> }) {
  const on = useStore(store);
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={on}
      onClick={() => store.set(!on)}
    >
      {label}
    </button>
  );
}
