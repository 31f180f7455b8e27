"""The calls of one recorded run, as an Inspect task: a sample for each episode, and a generation for each call."""
import json

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, get_model
from inspect_ai.solver import solver


@solver
def same_calls(episodes):
    async def solve(state, _generate):
        for system, user in episodes[int(state.input_text)]:
            state.output = await get_model().generate(
                [ChatMessageSystem(content=system), ChatMessageUser(content=user)]
            )
        return state

    return solve


@task
def replay(calls: str):
    with open(calls, encoding="utf-8") as file:
        episodes = json.load(file)
    return Task(dataset=[Sample(input=str(i)) for i in range(len(episodes))], solver=same_calls(episodes))
