"""Records in the shapes that tools write. They hold drafts and private text that no row may keep."""

from tests.scoring.predictions.uploads import PRIVATE

DRAFT = 'FINAL_JSON: {"draft": 1}'


def chat(level_id, *texts, stop="stop", model="m", **message):
    choices = [
        {"finish_reason": stop, "message": {"content": text, "reasoning_content": DRAFT, **message}}
        for text in texts
    ]
    usage = {"prompt_tokens": 10, "completion_tokens": 5}
    return _openai(level_id, {"id": f"r-{level_id}", "model": model, "choices": choices, "usage": usage})


def response(level_id, text, kind="output_text", **body):
    output = [
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": DRAFT}]},
        {"type": "message", "phase": "commentary", "content": [{"type": "output_text", "text": DRAFT}]},
        {"type": "message", "content": [{"type": kind, "text": text}]},
    ]
    usage = {"input_tokens": 10, "output_tokens": 5}
    return _openai(level_id, {"object": "response", "output": output, "usage": usage, **body})


def _openai(level_id, body, status=200):
    return {
        "id": "req",
        "custom_id": level_id,
        "response": {"status_code": status, "body": body},
        "error": None,
    }


def rejected(level_id):
    return _openai(level_id, {"error": {"message": PRIVATE}}, 400)


def anthropic(level_id, text, stop="end_turn"):
    content = [
        {"type": "thinking", "thinking": DRAFT},
        *({"type": "text", "text": part} for part in (text[:3], text[3:])),
    ]
    usage = {"input_tokens": 4, "cache_read_input_tokens": 6, "output_tokens": 5}
    message = {"type": "message", "content": content, "stop_reason": stop, "usage": usage}
    return {"custom_id": level_id, "result": {"type": "succeeded", "message": message}}


def gemini(level_id, text, stop="STOP"):
    parts = [{"text": DRAFT, "thought": True}, {"text": text, "thoughtSignature": "x"}]
    usage = {"promptTokenCount": 10, "candidatesTokenCount": 2, "thoughtsTokenCount": 3}
    candidates = [{"content": {"parts": parts}, "finishReason": stop}]
    return {"key": level_id, "response": {"candidates": candidates, "usageMetadata": usage}}


def vertex(level_id, text):
    body = gemini(level_id, text)["response"]
    return {"status": "", "processed_time": "t", "request": {"labels": {"item": level_id}}, "response": body}


def inspect_sample(level_id, text, epoch=1, stop="stop", **more):
    content = [{"type": "reasoning", "reasoning": DRAFT}, {"type": "text", "text": text}]
    choices = [{"message": {"content": content}, "stop_reason": stop}]
    output = {"choices": choices, "usage": {"input_tokens": 10, "output_tokens": 5}}
    return {"id": level_id, "epoch": epoch, "target": DRAFT, "output": output, **more}


def lm_eval(level_id, *texts, name="none", **settings):
    return {
        "doc_id": 2,
        "doc": {"__sample_id__": level_id, "answer": DRAFT},
        "arguments": {"gen_args_0": {"arg_0": "?", "arg_1": settings}},
        "resps": [list(texts)],
        "filtered_resps": ["[invalid]"],
        "filter": name,
    }


def runner(level_id, text, mark="is_valid_format", model="m", **more):
    return {
        "sample_id": level_id,
        "task_source": PRIVATE,
        "model": {"model_name": model, "base_url": PRIVATE},
        "raw_model_output": text,
        "normalized_answer": None,
        "is_valid_solution": True,
        "error_message": PRIVATE,
        mark: 1,
        **more,
    }


def episode(actions, success, reason=None, **more):
    trajectory = [{"action_string": action, "error_message": PRIVATE} for action in actions]
    return {"success": success, "fail_reason": reason, "max_steps": 14, "trajectory": trajectory, **more}


def log(actions, result, **facts):
    messages = [{"role": "assistant", "content": PRIVATE, "action_executed": action} for action in actions]
    return {"metadata": {"task_result": result, **facts}, "messages": messages, "images": [PRIVATE]}
