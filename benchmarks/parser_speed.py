"""The built-in parser's speed on EWT test, from raw text, beside the machine's peak."""

from measure import ewt, peak_gflops, timed

from lingprof.parsers.registry import load_parser
from lingprof.ud.conllu import read_conllu

parser = load_parser(device="cpu")
texts = [tree.text for tree in read_conllu(ewt("test"))]
parser.parse(texts[:20])
seconds, trees = timed(lambda: parser.parse(texts))
speed, peak = sum(map(len, trees)) / seconds, peak_gflops()
print(f"{speed:.0f} words/s at a peak of {peak:.0f} GFLOPS: {speed / peak:.1f} words/s per GFLOPS")
