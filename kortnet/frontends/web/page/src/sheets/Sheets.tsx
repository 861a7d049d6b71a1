import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type OwnSheet, useController } from "../controller";
import { MeSheet, PersonSheet } from "../lobby/PersonSheet";
import { RulesSheet } from "../lobby/RulesSheet";
import type { Screen } from "../model";
import { useStore } from "../store";
import { ChatSheet } from "./ChatSheet";
import { FieldSheet } from "./FieldSheet";
import { GestureSheet } from "./GestureSheet";
import { PageSheet } from "./PageSheet";
import { QuestionSheet } from "./QuestionSheet";

/** Whatever is open over the table. Nothing may cover the news that the connection is lost. */
export function useSheet(screen: Screen): VNode | null {
  const controller = useController();
  const own = useStore(controller.sheets).slice(-1)[0];
  const shown = own ? ownSheet(own, screen, () => controller.close(own)) : null;
  useLayoutEffect(() => {
    if (own && !shown) controller.close(own);
  });
  const { question, page } = screen;
  if (controller.tv || !controller.seat.online) return null;
  if (own?.kind === "chat" || own?.kind === "field") return shown;
  if (question) return <QuestionSheet key={question.id} question={question} />;
  return page ? <PageSheet key={page.id} page={page} /> : shown;
}

/** Nothing, once what it is about is gone. */
function ownSheet(sheet: OwnSheet, screen: Screen, onClose: () => void): VNode | null {
  const { lobby, round, offers } = screen;
  const common = { screen, onClose };
  switch (sheet.kind) {
    case "chat":
      return <ChatSheet {...common} team={sheet.team} />;
    case "field":
      if (round && screen.scene !== sheet.scene) return null; // nothing stays over a deal
      return <FieldSheet {...common} field={sheet.field} action={sheet.action} />;
    case "me":
      return lobby ? <MeSheet {...common} lobby={lobby} /> : null;
    case "rules":
      return lobby ? (
        <RulesSheet lobby={lobby} scrolled={sheet.scrolled} onClose={onClose} />
      ) : null;
    case "gestures":
      return offers.some(({ kind }) => kind === "gesture") ? <GestureSheet {...common} /> : null;
    case "person": {
      const row = lobby?.seats.find(({ id }) => id === sheet.id);
      return row ? <PersonSheet row={row} onClose={onClose} /> : null;
    }
  }
}
