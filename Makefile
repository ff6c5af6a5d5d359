PYTHON ?= python3
SEEDS ?= 1
BIN := .venv/bin
SGSPEN := $(BIN)/python -m sgspen

.PHONY: install demo test test-avx2 lint wheel-check few-rules few-rules-parts table1 tuning rich-rules ablation few-labels experiments dashboard docs model finder records accuracy bench bench-scale

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	@echo "Training from rules alone on 1,200 invented references. They are easier than real ones."
	@mkdir -p runs && folder=$$(mktemp -d runs/demo-XXXXXX) && \
	$(SGSPEN) fit --config configs/sg_demo.yaml --trainer.default_root_dir $$folder && \
	echo && echo "New references, invented too, as this model splits them:" && echo && \
	$(SGSPEN) parse --model $$folder/*/model --format table sgspen/data/sample/new.txt
	@echo && echo "To train on real data (Cora and web citations, which it downloads):"
	@echo "  $(SGSPEN) fit --config configs/sg_cora.yaml"

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# The tests that depend on the processor, with the instruction sets beyond AVX2 switched off.
test-avx2: export ONEDNN_MAX_CPU_ISA = AVX2
test-avx2: export ATEN_CPU_CAPABILITY = avx2
test-avx2: install
	$(BIN)/pytest tests/networks tests/tagger tests/cli -k "precision or inference or tagger"

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: install
	$(BIN)/python .ci/wheel_check.py

few-rules few-rules-parts table1 tuning rich-rules ablation few-labels experiments dashboard: install
	$(SGSPEN) report $@ --seeds $(SEEDS)

# Copies what those reports and the benchmarks left in results/ into the docs.
docs: install
	$(BIN)/python -m scripts.doc_tables

# Replaces the bundled model. One thread, so that the weights don't depend on the number of cores.
model: export OMP_NUM_THREADS = 1
model: install
	mkdir -p runs && folder=$$(mktemp -d runs/model-XXXXXX) && \
	$(BIN)/python -m scripts.style_templates $$folder/templates.txt && \
	$(SGSPEN) fit --config configs/sg_bundled_teacher.yaml --trainer.default_root_dir $$folder/teacher && \
	$(SGSPEN) fit --config configs/sg_bundled_draft.yaml --trainer.default_root_dir $$folder/draft \
		--data.teacher $$folder/teacher/*/model --data.templates $$folder/templates.txt && \
	$(SGSPEN) fit --config configs/sg_bundled.yaml --trainer.default_root_dir $$folder/final \
		--data.teacher $$folder/draft/*/model --data.templates $$folder/templates.txt && \
	$(BIN)/python -m scripts.bundle $$folder/final/*/model

# Replaces the small model that finds references among a document's lines.
finder: install
	$(BIN)/python -m scripts.finder.train

records: install
	$(BIN)/python -m benchmarks.records

records accuracy bench bench-scale: export OMP_NUM_THREADS = 1
accuracy: install
	$(BIN)/python benchmarks/accuracy.py

bench: install
	$(BIN)/python benchmarks/reward_queries.py
	$(BIN)/python benchmarks/parsing.py
	$(BIN)/python benchmarks/command_line.py
	$(BIN)/python benchmarks/training_steps.py
	$(BIN)/python benchmarks/rule_tools.py
	$(BIN)/python benchmarks/gazetteers.py
	$(BIN)/python benchmarks/finding.py --test
	$(BIN)/python benchmarks/pages.py

bench-scale: install
	$(BIN)/python benchmarks/command_line.py --scale
	$(BIN)/python benchmarks/training_scale.py
