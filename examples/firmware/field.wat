(module
  (func (export "field") (param $word i32) (param $position i32) (result i32)
    (i32.and (i32.shr_u (local.get $word) (local.get $position)) (i32.const 15))))
