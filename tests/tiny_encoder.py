"""A pretrained encoder small enough to make on the spot. Its embeddings know two kinds of word."""

import string

import torch

FRUIT = "apple pear plum fig lime mango melon grape peach cherry lemon olive".split()  # noqa: SIM905
TOOLS = "saw drill hammer chisel wrench file clamp axe rake spade lathe plane".split()  # noqa: SIM905
OTHER = "i we they saw_ want need took lost found the a my one and then today it please".split()  # noqa: SIM905


def write_encoder(folder, seed=0):
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    characters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *FRUIT, *TOOLS, *OTHER, *characters]
    pieces = list(dict.fromkeys([*pieces, *(f"##{character}" for character in characters)]))
    splitter = Tokenizer(models.WordPiece({p: i for i, p in enumerate(pieces)}, unk_token="[UNK]"))
    splitter.normalizer = normalizers.BertNormalizer()
    splitter.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    splitter.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=splitter, pad_token="[PAD]").save_pretrained(folder)

    torch.manual_seed(seed)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = BertConfig(
        vocab_size=len(pieces), intermediate_size=16, max_position_embeddings=34, **sizes
    )
    model = BertModel(config)
    table = model.embeddings.word_embeddings.weight.data.normal_()
    for words in (FRUIT, TOOLS):
        table[[pieces.index(word) for word in words]] += 3 * torch.randn(16)
    model.save_pretrained(folder)
    return str(folder)
