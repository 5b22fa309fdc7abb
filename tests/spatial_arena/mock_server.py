"""A chat endpoint on the loopback interface, whose behaviour each test chooses."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from scoring.games.entries import read_entry
from scoring.games.episode import GameEpisode

HANG_UP = object()


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 2000, "completion_tokens": 7}
    return 200, {"object": "chat.completion", "choices": [choice], "usage": usage, "model": "m-0613"}


def failure(status, message="No.", **headers):
    return status, {"error": {"message": message}}, headers


def solver(levels):
    """Gives the solution of the level whose prompt it is sent."""
    solutions = {level.prompt.user: level.solution() for level in levels}
    return lambda body: completion(f"FINAL_JSON: {json.dumps(solutions[user_text(body)])}")


def player(levels):
    """Plays each level's solution, to judge by its task and the step that it is told. Others give up."""
    scripts = {}
    for level in levels:
        episode = level.start()
        for action in level.solution()["actions"] if level.stepwise else [level.solution()]:
            seen = episode.observe(images=False)
            scripts[seen.prompt.user, seen.report] = _reply_with(episode, action)
            episode.step(action)

    def respond(body):
        first, last = user_text(body), body["messages"][-1]["content"][0]["text"]
        known = (
            reply for (task, report), reply in scripts.items() if task in first and last.endswith(report)
        )
        return completion(next(known, "EndTask(FAIL)"), reasoning_content="Let me see.")

    return respond


def _reply_with(episode, action):
    if isinstance(episode, GameEpisode):
        entry = read_entry(action)
        return json.dumps({"action": entry.name, "granularity": entry.granularity})
    return action if episode.level.stepwise else f"FINAL_JSON: {json.dumps(action)}"


def user_text(body):
    return body["messages"][1]["content"][0]["text"]


def in_turn(*responses):
    """The last one is given for ever."""
    waiting = list(responses)
    return lambda body: waiting.pop(0) if len(waiting) > 1 else waiting[0]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        self.server.requests.append(body)
        self.server.calls.add((self.path, self.headers["Authorization"]))
        if (response := self.server.respond(body)) is HANG_UP:
            return
        status, content, *headers = response
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in dict(*headers).items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

    do_GET = do_POST  # noqa: N815

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serving():
    with Server(("127.0.0.1", 0), Handler) as server:
        server.requests, server.calls, server.respond = [], set(), in_turn(completion("I do not know."))
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
