"""Commands that change a passage's task, and edit the gaps of one that has no options."""

from clozecraft.authoring.open_gaps import open_task
from clozecraft.editor import option_line
from clozecraft.editor.background import load_dictionaries
from clozecraft.editor.commands.options import Options
from clozecraft.editor.dialogs.base import Notice, Prompt
from clozecraft.editor.widgets.answer_rows import listed_words, pointed_at
from clozecraft.exam import answers, edits
from clozecraft.exam.edits import EditError
from clozecraft.exam.model import Exam
from clozecraft.tasks.registry import TASKS, has_box, set_task, task_of

_FIRST_LETTERS = "typed: the same, and is shown its first letter"


class Answers(Options):
    def action_task(self) -> None:
        from clozecraft.editor.dialogs.lists import ListDialog

        choices = {}
        for name, task in TASKS.items():
            choices[f"{name}: {task.summary}"] = (name, False)
            choices |= {_FIRST_LETTERS: (name, True)} if name == "typed" else {}
        passage = self.session.passage
        hint = f"This passage is “{passage.task}” now. Its gaps stay, and nothing of yours is lost."
        dialog = ListDialog("What does the student do?", choices, hint)
        self.ask(dialog, lambda chosen: self.run_worker(self._change_task(*chosen)))

    async def _change_task(self, name: str, first_letters: bool) -> None:
        session, index = self.session, self.session.index
        await load_dictionaries()  # finding cues needs them
        number = session.passage.gaps.index(session.gap) if session.gap else None
        exam = set_task(session.exam, index, name, first_letters)
        gaps = exam.passages[index].gaps
        then = None if number is None else session.place._replace(offset=gaps[number].start)
        self.do(exam, "change the task", then)
        if (task := open_task(session.passage)) and task.places_by_rule:
            self.app.tell("Press a to make every second word a gap.")

    def action_cue(self) -> None:
        if not (gap := self.gap_to_type_at()):
            return
        if not ((task := open_task(self.session.passage)) and task.has_cues):
            notice = Notice("Nothing to type into", "This task has no cues. T changes the task.")
            self.app.push_screen(notice)
            return

        def check(typed: str) -> str:
            answers.set_cue(self.session.exam, gap.id, typed)
            return typed

        title = f"The cue for “{self.session.passage.key(gap)}”"
        prompt = Prompt(title, "It stands in brackets after the gap.", check, gap.cue)
        self.ask(
            prompt, lambda cue: self.do(answers.set_cue(self.session.exam, gap.id, cue), "cue")
        )

    def action_type_option(self) -> None:
        if not open_task(passage := self.session.passage):
            return super().action_type_option()
        if not (gap := self.gap_to_type_at()):
            return None

        def check(line: str) -> str:
            self._added(gap.id, *option_line.parts_of(line))
            return line

        def use(line: str) -> None:
            self.do(self._added(gap.id, *option_line.parts_of(line)), f"add “{line}”")

        title = "Spare words" if has_box(passage) else f"Also right for “{passage.key(gap)}”"
        return self.ask(Prompt(title, "Type one, or several between commas.", check), use)

    def action_next_slot(self) -> None:
        session = self.session
        if not open_task(session.passage):
            return super().action_next_slot()
        size = len(listed_words(session, gap := self.current_gap()))
        session.marked_slot = (pointed_at(session, gap) + 1) % max(1, size)
        return self.redraw()

    def action_reject(self) -> None:
        if not open_task(self.session.passage) or self.panel.has_focus:
            return super().action_reject()
        if not (listed := listed_words(self.session, gap := self.current_gap())):
            raise EditError("There is no word to take away here.")
        return self._reject(listed[pointed_at(self.session, gap)].text)

    def action_other_options(self) -> None:
        if not open_task(self.session.passage):
            return super().action_other_options()
        gap = edits.unlocked(self.current_gap())
        self.do(edits.regenerate(self.session.exam, [gap.id]), "regenerate the gap")
        return self.session.advisor.start()

    def _put(self, text: str) -> None:
        if not open_task(self.session.passage):
            return super()._put(text)
        return self.do(self._added(edits.unlocked(self.current_gap()).id, text), f"add “{text}”")

    def _reject(self, text: str) -> None:
        if not open_task(passage := self.session.passage) or not text:
            return super()._reject(text)
        gap, exam = self.current_gap(), self.session.exam
        is_answer = any(one.text == text for one in task_of(passage).options(passage, gap))
        remove = answers.remove_spare if has_box(passage) and not is_answer else answers.refuse
        return self.do(remove(exam, gap.id, text), f"reject “{text}”")

    def _added(self, gap_id: str, *words: str) -> Exam:
        exam, passage = self.session.exam, self.session.passage
        for word in words:
            if has_box(passage):
                exam = answers.add_spare(exam, self.session.index, word)
            else:
                exam = task_of(passage).accept(exam, gap_id, word)
        return exam
