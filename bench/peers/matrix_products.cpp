#include "peers/matrix_products.hpp"

#include <cblas.h>
#include <fmt/core.h>
#include <libxsmm.h>

#include <Eigen/Core>
#include <algorithm>
#include <oneapi/dnnl/dnnl.hpp>
#include <unordered_map>
#include <vector>

namespace lasius::bench {
namespace {

using Run = std::function<void()>;

/// Calls `body` with Eigen's view of the matrix.
template <class Body>
Run with_view(const Matrix& matrix, const Body& body) {
  using View = Eigen::Map<Eigen::MatrixXf, 0, Eigen::OuterStride<>>;
  const Eigen::OuterStride<> stride(matrix.stride);
  if (!matrix.is_by_row) return body(View(matrix.data, matrix.rows, matrix.columns, stride));
  return body(View(matrix.data, matrix.columns, matrix.rows, stride).transpose());
}

Run prepare_eigen(const Product& product) {
  const Matrix& result = product.out;
  Eigen::Map<Eigen::MatrixXf, 0, Eigen::OuterStride<>> out(result.data, result.rows, result.columns,
                                                           Eigen::OuterStride<>(result.stride));
  return with_view(product.a, [&](auto a) {
    return with_view(product.b, [&](const auto& b) -> Run {
      if (product.adds) return [=]() mutable { out.noalias() += a * b; };
      return [=]() mutable { out.noalias() = a * b; };
    });
  });
}

int narrow(std::ptrdiff_t size) { return static_cast<int>(size); }

Run prepare_openblas(const Product& product) {
  return [product] {
    const auto& [a, b, out, adds, is_logistic] = product;
    cblas_sgemm(CblasColMajor, a.is_by_row ? CblasTrans : CblasNoTrans,
                b.is_by_row ? CblasTrans : CblasNoTrans, narrow(out.rows), narrow(out.columns),
                narrow(a.columns), 1, a.data, narrow(a.stride), b.data, narrow(b.stride),
                adds ? 1 : 0, out.data, narrow(out.stride));
  };
}

/// Its generated kernels need the left matrix by column, so one by row is transposed first.
Run prepare_libxsmm(const Product& product) {
  const Matrix& a = product.a;
  const Matrix& b = product.b;
  const Matrix& out = product.out;
  const int a_stride = narrow(a.is_by_row ? a.rows : a.stride);
  const int b_stride = narrow(b.stride);
  const int out_stride = narrow(out.stride);
  const float alpha = 1;
  const float beta = product.adds ? 1 : 0;
  const int flags = b.is_by_row ? LIBXSMM_GEMM_FLAG_TRANS_B : LIBXSMM_GEMM_FLAG_NONE;
  const int prefetch = LIBXSMM_PREFETCH_NONE;
  const libxsmm_smmfunction kernel =
      libxsmm_smmdispatch(narrow(out.rows), narrow(out.columns), narrow(a.columns), &a_stride,
                          &b_stride, &out_stride, &alpha, &beta, &flags, &prefetch);
  if (kernel == nullptr) return {};
  if (!a.is_by_row) return [=] { kernel(a.data, b.data, out.data); };

  const auto transpose = [a](float* copy) {
    libxsmm_otrans(copy, a.data, sizeof(float), narrow(a.columns), narrow(a.rows), narrow(a.stride),
                   narrow(a.rows));
  };
  const auto size = static_cast<std::size_t>(a.rows * a.columns);
  if (a.is_constant) {
    std::vector<float> copy(size);
    transpose(copy.data());
    return [=] { kernel(copy.data(), b.data, out.data); };
  }
  static std::vector<float> scratch;  // shared, so that it stays in the cache
  scratch.resize(std::max(scratch.size(), size));
  return [=] {
    transpose(scratch.data());
    kernel(scratch.data(), b.data, out.data);
  };
}

/// It wants its result by row, so it is given the transposed product.
Run prepare_onednn(const Product& product) {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  static const dnnl::stream stream(engine);
  const auto memory_of = [](const Matrix& m) {
    using Sizes = dnnl::memory::dims;
    const Sizes steps = m.is_by_row ? Sizes{m.stride, 1} : Sizes{1, m.stride};
    return dnnl::memory({{m.rows, m.columns}, dnnl::memory::data_type::f32, steps}, engine, m.data);
  };
  const dnnl::memory left = memory_of(product.b.transposed());
  const dnnl::memory right = memory_of(product.a.transposed());
  const dnnl::memory out = memory_of(product.out.transposed());
  dnnl::post_ops afterwards;
  if (product.adds) afterwards.append_sum();
  if (product.is_logistic) afterwards.append_eltwise(1, dnnl::algorithm::eltwise_logistic, 0, 0);
  dnnl::primitive_attr attributes;
  attributes.set_post_ops(afterwards);
  const dnnl::matmul::desc shapes(left.get_desc(), right.get_desc(), out.get_desc());
  const dnnl::matmul matmul({shapes, attributes, engine});
  const std::unordered_map<int, dnnl::memory> arguments{
      {DNNL_ARG_SRC, left}, {DNNL_ARG_WEIGHTS, right}, {DNNL_ARG_DST, out}};
  return [=] { matmul.execute(stream, arguments); };
}

}  // namespace

MatrixLibrary eigen() {
  return {"Eigen",
          fmt::format("{}.{}.{}, {}", EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION,
                      Eigen::SimdInstructionSetsInUse()),
          prepare_eigen};
}

MatrixLibrary openblas() {
  openblas_set_num_threads(1);
  return {"OpenBLAS", openblas_get_config(), prepare_openblas};
}

MatrixLibrary libxsmm() {
  libxsmm_init();
  return {"LIBXSMM", fmt::format("{}, {}", LIBXSMM_VERSION, libxsmm_get_target_arch()),
          prepare_libxsmm};
}

MatrixLibrary onednn() {
  const dnnl::version_t& version = *dnnl::version();
  return {"oneDNN", fmt::format("{}.{}.{}", version.major, version.minor, version.patch),
          prepare_onednn, true};
}

}  // namespace lasius::bench
