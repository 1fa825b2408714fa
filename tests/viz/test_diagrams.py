"""The diagrams keep the book's conventions, and draw what the network really does."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from tabnet_edu import nn
from tabnet_edu.viz.diagrams import DASHES, DOTS, diagram_names, diagram_source

GALLERY = Path(__file__).parents[2] / "book/reference/diagrams.md"
NODE = re.compile(r'^\s*(\w+)([(\[{/]+)"(.*)"[)\]}/]+(?::::(\w+))?$', re.MULTILINE)
LINK = re.compile(r"^\s*(\w+) (-->|-\.->|~~~)(?:\|.*\|)? (\w+)$", re.MULTILINE)
SHAPES = {"(": "data", "[": "data", "{{": "attention", "[/": "training", "([": "output"}
CONFIG = nn.TabNetConfig(n_features=5, n_outputs=2, n_d=4, n_a=3, virtual_batch_size=4)
each_diagram = pytest.mark.parametrize("name", diagram_names())


def drawn(name):
    links = LINK.findall(diagram_source(name))
    return {(start, end) for start, line, end in links if line != "~~~"}


@each_diagram
def test_a_diagram_is_small_described_and_in_the_gallery(name):
    source = diagram_source(name)
    assert 3 <= len(NODE.findall(source)) <= 15
    assert "accTitle: " in source
    assert "accDescr: " in source
    assert f"```{{diagram}} {name}\n" in GALLERY.read_text(encoding="utf-8")


@each_diagram
def test_every_node_is_declared_with_the_shape_of_its_colour(name):
    source = diagram_source(name)
    nodes = NODE.findall(source)
    assert all(SHAPES[shape] == role for _, shape, _, role in nodes)
    stages = set(re.findall(r"subgraph (\w+) \[", source))
    linked = {node for link in drawn(name) for node in link}
    assert linked - stages == {node for node, *_ in nodes}


@each_diagram
def test_dots_leave_a_mask_and_dashes_leave_training(name):
    source = diagram_source(name)
    roles = {node: role for node, _, _, role in NODE.findall(source)} | {
        "learn": "training"
    }
    styles = {"attention": DOTS, "training": DASHES}
    expected = [
        f"linkStyle {index} {styles[roles[start]]}"
        for index, (start, line, _) in enumerate(LINK.findall(source))
        if line == "-.->"
    ]
    assert re.findall(r"linkStyle .*", source) == expected


def test_the_set_names_every_part():
    labels = " ".join(re.findall(r'"(.*)"', "".join(map(diagram_source, diagram_names()))))
    parts = """x_emb, a_k, d_k, mask_k, prior, AttnK, FeatK, attentive transformer, head,
        feature transformer, aggregation, preprocessing, embedding, input norm, first pass,
        ReLU, gamma, sparsity loss"""
    assert [part for part in re.split(r",\s+", parts) if part not in labels] == []


class Wiring:
    """Names for tensors, and the links that autograd recorded between them."""

    def __init__(self):
        self.names = {}
        self.made = defaultdict(list)

    def source(self, name, tensor):
        """Name a tensor whose own origin lies outside the diagram."""
        self.names[tensor.grad_fn, tensor.output_nr] = name
        return tensor

    def node(self, name, tensor):
        self.made[name].append(tensor.grad_fn)
        return self.source(name, tensor)

    def output(self, name, module):
        # Cloned, so that two hooks on one module give two nodes.
        module.register_forward_hook(lambda _, __, out: self.node(name, out.clone()))

    def input(self, name, module, position=0):
        def hook(_, inputs):
            if inputs[position].requires_grad:
                self.node(name, inputs[position])

        module.register_forward_pre_hook(hook)

    def links(self):
        return {
            (start, end)
            for end, operations in self.made.items()
            for start in self.nearest_names(operations) - {end}
        }

    def nearest_names(self, operations):
        found, seen, waiting = set(), set(), list(operations)
        while waiting:
            for edge in set(waiting.pop().next_functions) - seen:
                seen.add(edge)
                if edge in self.names:
                    found.add(self.names[edge])
                elif edge[0] is not None:
                    waiting.append(edge[0])
        return found


@pytest.fixture
def wiring():
    return Wiring()


def rows(width=CONFIG.n_features):
    return torch.randn(12, width, requires_grad=True).clone()


def test_encoder(wiring):
    network = nn.TabNet(CONFIG)
    wiring.output("input_norm", network.encoder.input_norm)
    wiring.output("first_pass", network.encoder.first_pass)
    for k, step in zip("12n", network.encoder.steps, strict=True):
        wiring.input(f"attn_{k}", step.attention, position=1)  # the prior it carries on
        wiring.output(f"attn_{k}", step.attention)
        wiring.output(f"feat_{k}", step.transformer)
    wiring.input("d_out", network.head)
    wiring.output("head", network.head)
    network(wiring.source("x_emb", rows()))
    assert wiring.links() == drawn("encoder")


def test_training_flow(wiring):
    network = nn.TabNet(CONFIG)
    wiring.output("input_norm", network.encoder.input_norm)
    wiring.output("first_pass", network.encoder.first_pass)
    for step in network.encoder.steps:
        wiring.output("steps", step.transformer)
    wiring.output("head", network.head)
    network(wiring.source("embedding", rows()))
    inside = {*wiring.names.values()}
    assert wiring.links() == {link for link in drawn("training_flow") if link[0] in inside}


def run_first_step(wiring, encoder):
    """Run an encoder whose first step gets named inputs, and name the prior it leaves."""

    def name_inputs(_, inputs):
        fresh = (tensor.detach().requires_grad_().clone() for tensor in inputs)
        return tuple(map(wiring.source, ["x", "a_before", "prior"], fresh))

    encoder.steps[0].register_forward_pre_hook(name_inputs)
    wiring.output("mask_k", encoder.steps[0].attention)
    trace = encoder(rows())
    wiring.node("prior", trace.steps[1].prior)
    return trace.steps[0]


def test_decision_step(wiring):
    encoder = nn.Encoder(CONFIG)
    wiring.output("attn_k", encoder.steps[0].attention)
    wiring.input("masked", encoder.steps[0].transformer)
    wiring.output("feat_k", encoder.steps[0].transformer)
    step = run_first_step(wiring, encoder)
    wiring.node("d_k", step.d)
    wiring.node("a_k", step.a)
    wiring.node("vote", nn.Trace(step.a, [step]).d_out)
    assert wiring.links() == drawn("decision_step")


def test_attentive_transformer(wiring):
    encoder = nn.Encoder(CONFIG)
    attention = encoder.steps[0].attention
    choose = attention.choose
    attention.choose = lambda z, dim: choose(wiring.node("scaled", z), dim)
    wiring.output("fc", attention.fc)
    wiring.output("norm", attention.norm)
    wiring.output("sparsemax", attention)
    run_first_step(wiring, encoder)
    assert wiring.links() == drawn("attentive_transformer")


def test_feature_transformer(wiring):
    step, other = nn.Encoder(CONFIG).steps[:2]
    blocks = step.transformer.blocks
    labels = {
        node: text
        for node, _, text, _ in NODE.findall(diagram_source("feature_transformer"))
    }
    for k, (block, twin) in enumerate(
        zip(blocks, other.transformer.blocks, strict=True), 1
    ):
        wiring.output(f"block_{k}", block)
        assert ("shared" in labels[f"block_{k}"]) == (block.fc is twin.fc)
    wiring.input("masked", blocks[0])
    wiring.input("add_2", blocks[2])
    wiring.input("add_3", blocks[3])
    wiring.output("add_4", step.transformer)
    result = step(rows(), rows(CONFIG.n_a), rows())
    wiring.node("d_k", result.d)
    wiring.node("a_k", result.a)
    assert wiring.links() == drawn("feature_transformer")


def test_decoder(wiring):
    network = nn.Reconstructor(CONFIG, decoder_steps=3)
    wiring.input("hide", network.encoder.first_pass)
    wiring.input("encoder", network.decoder)
    for k, step in zip("12n", network.decoder.steps, strict=True):
        wiring.output(f"decoder_{k}", step)
    cells, hidden = wiring.source("cells", rows()), rows() > 0
    guess = wiring.node("guess", network(cells, hidden)[0])
    wiring.node("loss", network.loss(guess, cells, hidden))
    assert wiring.links() == drawn("decoder")


def test_experts(wiring):
    network = nn.ChunkRoutedExperts(replace(CONFIG, virtual_batch_size=12))
    wiring.output("x", network.encoder.input_norm)
    wiring.input("first_pass", network.encoder.first_pass)  # it hands x on, beside a
    wiring.output("first_pass", network.encoder.first_pass)
    for k, step in zip("12n", network.encoder.steps, strict=True):
        wiring.input(f"chunk_{k}", step, position=0)
        wiring.input(f"chunk_{k}", step, position=1)
        wiring.output(f"step_{k}", step.transformer)
    wiring.output("head", network.head)
    network(rows())
    assert wiring.links() == drawn("experts") - {("head", "loss"), ("loss", "update")}


def test_aggregation(wiring):
    mask = wiring.source("masks", rows())
    d = wiring.source("decisions", rows(CONFIG.n_d))
    trace = nn.Trace(rows(), [nn.Step(rows(), mask, d, rows())])
    weights = wiring.node("step_weights", trace.step_weights)
    wiring.node("aggregate", nn.aggregate(trace.masks, weights))
    assert wiring.links() == {
        link for link in drawn("aggregation") if link[1] in wiring.made
    }


@pytest.mark.parametrize("strict", [False, True])
def test_leak(wiring, strict):
    encoder = nn.Encoder(replace(CONFIG, strict_masks=strict))
    x, mask, feat = (
        ("strict_x", "strict_mask", "strict_feat") if strict else ("x", "mask_1", "feat_1")
    )
    wiring.output(x, encoder.input_norm)
    if not strict:
        wiring.output("first_pass", encoder.first_pass)
    wiring.output(mask, encoder.steps[0].attention)
    wiring.output(feat, encoder.steps[0].transformer)
    encoder(rows())
    assert wiring.links() == {link for link in drawn("leak") if link[0] in wiring.made}


def test_split_and_merge():
    norm = nn.GhostBatchNorm(1)
    reach = torch.autograd.functional.jacobian(lambda x: norm(nn.fold(x, 4)), rows(1))
    reach = reach.reshape(3, 4, 3, 4).abs().sum(dim=(1, 3))
    real = {(f"ghost_{'12g'[i]}", f"norm_{'12g'[o]}") for o, i in reach.nonzero().tolist()}
    assert real == {link for link in drawn("split_and_merge") if "ghost" in link[0]}


def test_the_sparsemax_example_is_right():
    numbers = {
        node: text.split("<br/>")[1].replace("−", "-").split(", ")
        for node, _, text, _ in NODE.findall(diagram_source("sparsemax"))
    }
    scores, mask = (torch.tensor([*map(float, numbers[n])]) for n in ("scores", "mask_k"))
    torch.testing.assert_close(nn.sparsemax(scores), mask)
