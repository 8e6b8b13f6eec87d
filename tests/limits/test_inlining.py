from bench.shapes import many_functions
from tests.support import run_c89


def test_a_long_chain_of_calls_is_inlined_in_stretches(tmp_path):
    (tmp_path / "chain.c").write_text(many_functions(130).text)
    ir = run_c89("-O2", "--emit=ir", "chain.c", cwd=tmp_path).stdout
    assert 10 <= ir.count("function @") <= 12
